// The page on the left, and on the right the recipe that clicks on it build.
import type { VNode } from 'preact';
import { useRef, useState } from 'preact/hooks';
import type { Finding, Preview } from '../preview.ts';
import { call } from './client.ts';
import { Alert } from './controls.tsx';
import { Editor } from './editor.tsx';
import { useAnswer, useWork } from './hooks.ts';
import { useSay } from './language.ts';
import { Matches } from './matches.tsx';
import { type Edit, PagePane, type ShownPage } from './page-pane.tsx';
import { RecipeBar, runOnCtrlEnter } from './recipe-bar.tsx';
import type { Workspace } from './workspace.ts';

export function PointView({ workspace }: { workspace: Workspace }): VNode {
  const say = useSay();
  const { params, setParams } = workspace;
  const [page, setPage] = useState<ShownPage>();
  const work = useWork();
  const edit = useEdits(params, setParams);
  const preview = useAnswer(
    () => call('preview', { id: page?.id, params }).then((answer) => ({ ...answer, page })),
    [page, params],
  );
  const findings = useFindings(page, preview.value);

  const remove = ({ line }: Finding): void => work.start(() => edit((params) => call('removeLine', { params, line })));
  const run = (): void => {
    workspace.setScraper('');
    workspace.run.start({ scraper: '', urls: workspace.urls, params, maxRows: 0 });
    workspace.show('try');
  };

  return (
    <main class="view point" hidden={workspace.view !== 'point'} onKeyDown={runOnCtrlEnter(run)}>
      <PagePane {...{ workspace, page, findings, edit, work }} onPage={setPage} />
      <section class="pane">
        <div class="bar tabs heading">
          <h2>{say({ en: 'Recipe', ru: 'Рецепт' })}</h2>
        </div>
        <Editor
          label={{ en: 'Recipe', ru: 'Рецепт' }}
          hint={{
            en: 'Click on the page, press Suggest, or type.',
            ru: 'Щёлкайте по странице, нажмите «Предложить» или пишите сами.',
          }}
          value={params}
          onChange={setParams}
          vocabulary={workspace.vocabulary}
          problem={preview.value?.problem}
        />
        <Alert text={preview.error} />
        <Matches findings={findings} stale={findings !== preview.value?.findings} onRemove={remove} />
        <RecipeBar workspace={workspace} params={params} canSave onRun={run} />
      </section>
    </main>
  );
}

/** Makes the server's edits one after another, each on the result of the last, however fast the clicks come. */
function useEdits(params: string, setParams: (params: string) => void): Edit {
  const latest = useRef(params);
  const queue = useRef(Promise.resolve());
  latest.current = params;
  return (change) => {
    const done = queue.current.then(async () => {
      latest.current = await change(latest.current);
      setParams(latest.current);
    });
    queue.current = done.catch(() => {});
    return done;
  };
}

const none: Finding[] = [];

/** The last that were found on this page: a half-typed line is often invalid, and the list should not blink. */
function useFindings(page?: ShownPage, preview?: Preview & { page?: ShownPage }): Finding[] {
  const last = useRef(preview);
  if (preview && !preview.problem) last.current = preview;
  return last.current && last.current.page === page ? last.current.findings : none;
}
