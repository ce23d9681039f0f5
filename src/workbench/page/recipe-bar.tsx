// What can be done with finished parameters: run them, copy them for the node, or save them as a recipe.
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { type Answer, call } from './client.ts';
import { Alert, Button, CopyButton, Dialog, Field, Form } from './controls.tsx';
import { useWork } from './hooks.ts';
import { useSay } from './language.ts';
import type { Workspace } from './workspace.ts';

export function runOnCtrlEnter(run: () => void): (event: KeyboardEvent) => void {
  return (event) => event.key === 'Enter' && (event.ctrlKey || event.metaKey) && run();
}

export function RecipeBar(props: { workspace: Workspace; params: string; canSave: boolean; onRun(): void }): VNode {
  const [saving, setSaving] = useState(false);
  return (
    <div class="bar foot">
      <Button look="primary" icon="play" label={{ en: 'Run', ru: 'Запустить' }} onClick={props.onRun} />
      <span class="fill" />
      <CopyButton label={{ en: 'Copy parameters', ru: 'Копировать' }} text={props.params} />
      {props.canSave && (
        <Button icon="save" label={{ en: 'Save recipe', ru: 'Сохранить' }} onClick={() => setSaving(true)} />
      )}
      {saving && <SaveDialog workspace={props.workspace} onClose={() => setSaving(false)} />}
    </div>
  );
}

function SaveDialog({ workspace, onClose }: { workspace: Workspace; onClose(): void }): VNode {
  const say = useSay();
  const [name, setName] = useState(/^\s*(?:\w+:\/\/)?(?:www\.)?([\p{L}\d.-]*)/u.exec(workspace.urls)?.[1] || 'recipe');
  const [saved, setSaved] = useState<Answer<'saveRecipe'>>();
  const work = useWork();
  const { path, command } = saved ?? {};
  const isInTheWay = Boolean(saved && !command);
  const save = (): void =>
    work.start(async () => setSaved(await call('saveRecipe', { name, params: workspace.params, replace: isInTheWay })));
  const rename = (text: string): void => {
    setName(text);
    setSaved(undefined);
  };

  return (
    <Dialog title={{ en: 'Save as a recipe', ru: 'Сохранить как рецепт' }} onClose={onClose}>
      <p class="faint">
        {say({
          en: 'Pasted into a node, these parameters fill the spare columns: Text 1, Number 1 and so on. Registered as a recipe, they give the node columns with your own names.',
          ru: 'Если вставить эти параметры в узел, значения попадут в запасные колонки: Text 1, Number 1 и так далее. Зарегистрированный рецепт даёт узлу колонки с вашими именами.',
        })}
      </p>
      <Form class="pair" onSubmit={save}>
        <Field required label={{ en: 'Recipe name', ru: 'Имя рецепта' }} value={name} onInput={rename} />
        <Button
          look="primary"
          disabled={work.busy || Boolean(command)}
          label={isInTheWay ? { en: 'Replace', ru: 'Заменить' } : { en: 'Save', ru: 'Сохранить' }}
        />
      </Form>
      <Alert text={work.error ?? (isInTheWay ? { en: `${path} already exists.`, ru: `Файл ${path} уже есть.` } : '')} />
      {command && (
        <>
          <p role="status">
            {say({
              en: 'Saved. In the Administrative Tool, open Server settings → Data connections → Web scrapers → Add item, and give this Command. On another server, copy the file there and change the paths.',
              ru: 'Сохранено. В Административном клиенте откройте Настройки сервера → Подключение к данным → Веб-скраперы → Добавить элемент и укажите эту команду. Для другого сервера скопируйте туда файл и поправьте пути.',
            })}
          </p>
          <pre class="command">{command}</pre>
          <div class="row">
            <CopyButton label={{ en: 'Copy the command', ru: 'Копировать команду' }} text={command} />
          </div>
        </>
      )}
    </Dialog>
  );
}
