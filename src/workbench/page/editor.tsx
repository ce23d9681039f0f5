// The Parameters box: CodeMirror with our colours, completion and error marks.
import { autocompletion } from '@codemirror/autocomplete';
import { defaultKeymap, history, historyKeymap } from '@codemirror/commands';
import { setDiagnostics } from '@codemirror/lint';
import { Compartment, type Text } from '@codemirror/state';
import { EditorView, keymap, lineNumbers, placeholder } from '@codemirror/view';
import type { VNode } from 'preact';
import { useLayoutEffect, useMemo, useRef } from 'preact/hooks';
import type { Message } from '../../messages/text.ts';
import type { Vocabulary } from '../parameters.ts';
import type { Preview } from '../preview.ts';
import { Alert } from './controls.tsx';
import { completions, iniSyntax } from './ini.ts';
import { useLang } from './language.ts';

interface Props {
  label: Message;
  hint?: Message;
  value: string;
  onChange(value: string): void;
  vocabulary?: Vocabulary;
  problem?: Preview['problem'];
}

/** Ctrl+Enter runs the scraper. */
const keys = [...defaultKeymap.filter(({ key }) => key !== 'Mod-Enter'), ...historyKeymap];

export function Editor({ label, hint, value, onChange, vocabulary, problem }: Props): VNode {
  const lang = useLang();
  const host = useRef<HTMLDivElement>(null);
  const changed = useRef(onChange);
  changed.current = onChange;
  const { view, wording } = useMemo(() => createView((text) => changed.current(text)), []);

  useLayoutEffect(() => {
    host.current?.append(view.dom);
    return () => view.destroy();
  }, []);

  useLayoutEffect(() => {
    const effects = wording.reconfigure([
      EditorView.contentAttributes.of({ 'aria-label': label[lang] }),
      placeholder(hint?.[lang] ?? ''),
      autocompletion({ override: [completions(vocabulary ?? [], lang)], icons: false }),
    ]);
    view.dispatch({ effects });
  }, [lang, vocabulary]);

  useLayoutEffect(() => {
    const changes = difference(view.state.doc, value);
    if (changes)
      view.dispatch({
        changes,
        effects: EditorView.scrollIntoView(changes.from && changes.from + changes.insert.length),
      });
  }, [value]);

  useLayoutEffect(() => {
    const { doc } = view.state;
    const marks = (problem ? [problem] : []).map(({ line, text }) => {
      const { from, to } = doc.line(Math.min(line, doc.lines));
      return { from, to, severity: 'error' as const, message: text[lang] };
    });
    view.dispatch(setDiagnostics(view.state, marks));
  }, [problem, lang]);

  return (
    <>
      <div class="editor" ref={host} />
      <Alert
        text={
          problem && {
            en: `Line ${problem.line}: ${problem.text.en}`,
            ru: `Строка ${problem.line}: ${problem.text.ru}`,
          }
        }
      />
    </>
  );
}

function createView(onChange: (text: string) => void): { view: EditorView; wording: Compartment } {
  const wording = new Compartment();
  const report = EditorView.updateListener.of(({ docChanged, state }) => docChanged && onChange(state.doc.toString()));
  const extensions = [
    lineNumbers(),
    history(),
    keymap.of(keys),
    EditorView.lineWrapping,
    iniSyntax,
    wording.of([]),
    report,
  ];
  return { view: new EditorView({ extensions }), wording };
}

/** The smallest change that turns `doc` into `text`, so that the cursor stays and one Undo takes back one click. */
function difference(doc: Text, text: string): { from: number; to: number; insert: string } | undefined {
  const [before, after] = [doc.toString(), text.replace(/\r\n?/g, '\n')];
  if (before === after) return undefined;
  let [from, tail] = [0, 0];
  while (before[from] === after[from]) from++;
  while (tail < Math.min(before.length, after.length) - from && before.at(-tail - 1) === after.at(-tail - 1)) tail++;
  return { from, to: before.length - tail, insert: after.slice(from, after.length - tail) };
}
