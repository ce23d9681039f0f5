// What each part of the recipe finds on the open page.
import type { VNode } from 'preact';
import { inBoth, type Message } from '../../messages/text.ts';
import type { Finding } from '../preview.ts';
import { Button } from './controls.tsx';
import { useSay } from './language.ts';
import { typeName } from './type-names.ts';

export const colours = ['#3d63e8', '#e07b00', '#0f9d6b', '#cf3f9a', '#0b9bbd', '#8a4fe0', '#a39000', '#e0483a'];

/** The same in this list and on the page. */
export const colourOf = (index: number): string => colours[index % colours.length] as string;

export const isItem = ({ name, type }: Finding): boolean => !type && (name === 'each' || name === 'table');

export function Matches(props: {
  findings: Finding[];
  stale: boolean;
  onRemove(finding: Finding): void;
}): VNode | null {
  const say = useSay();
  if (!props.findings.length) return null;
  return (
    <ul class="entries matches" aria-label={say({ en: 'Matches', ru: 'Совпадения' })} inert={props.stale}>
      {props.findings.map((finding, i) => (
        <li key={`${finding.name} ${Boolean(finding.type)}`}>
          <span class="swatch" style={{ background: colourOf(i) }} />
          <span class="cut">
            <b>{finding.name}</b> <span class="faint">{finding.type && say(typeName(finding.type))}</span>
          </span>
          <Samples finding={finding} />
          <span class={`count ${finding.count ? 'good' : finding.isElsewhere ? 'faint' : 'bad'}`}>
            {say(countOf(finding))}
          </span>
          <Button
            look="bare"
            icon="close"
            label={{ en: `Remove ${finding.name}`, ru: `Убрать ${finding.name}` }}
            onClick={() => props.onRemove(finding)}
          />
        </li>
      ))}
    </ul>
  );
}

function Samples({ finding: { values, rejected } }: { finding: Finding }): VNode {
  const misfit = useSay()(
    rejected === undefined ? '' : { en: `can't read "${rejected}"`, ru: `не читается «${rejected}»` },
  );
  return (
    <span class="samples" title={[misfit, ...values].join('\n').trim()}>
      {misfit && <span class="chip bad">{misfit}</span>}
      {values.map((value, i) => (
        <span class="chip" key={i}>
          {value}
        </span>
      ))}
    </span>
  );
}

function countOf({ count, outOf, isElsewhere }: Finding): Message {
  if (!count) return isElsewhere ? { en: 'not here', ru: 'не здесь' } : { en: 'no match', ru: 'не найдено' };
  const number = inBoth((lang) => count.toLocaleString(lang));
  return outOf ? inBoth((lang) => `${number[lang]} / ${outOf.toLocaleString(lang)}`) : number;
}
