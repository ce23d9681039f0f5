// The small parts that every view is made of.
import type { ComponentChildren, VNode } from 'preact';
import { useEffect, useId, useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { Message } from '../../messages/text.ts';
import { useSay } from './language.ts';

const icons = {
  play: 'M7 5v14l12-7z',
  stop: 'M7 7h10v10H7z',
  copy: 'M9 9h11v11H9zM5 15H4V4h11v1',
  save: 'M5 4h11l4 4v12H4V4zM8 20v-7h8v7M8 4v4h6',
  download: 'M12 4v11M7 11l5 5 5-5M5 20h14',
  wand: 'M4 20 15 9M13 7l4 4M18 3v3M21 6h-3M20 13v2M10 3v2',
  point: 'M5 4l6 16 2.5-6.5L20 11z',
  table: 'M4 5h16v14H4zM4 10h16M10 10v9',
  list: 'M4 6h16M4 12h16M4 18h10',
  check: 'M5 13l4 4L19 7',
  dash: 'M7 12h10',
  close: 'M6 6l12 12M18 6 6 18',
  warning: 'M12 4 2.5 20h19zM12 10v4M12 17v.01',
  sun: 'M12 8a4 4 0 1 0 0 8 4 4 0 0 0 0-8M12 2v2M12 20v2M2 12h2M20 12h2M5 5l1.5 1.5M17.5 17.5 19 19M5 19l1.5-1.5M17.5 6.5 19 5',
  moon: 'M20 14A8 8 0 1 1 10 4a7 7 0 0 0 10 10',
};

export type IconName = keyof typeof icons;

export function Icon({ name }: { name: IconName }): VNode {
  return (
    <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
      <path d={icons[name]} />
    </svg>
  );
}

interface ButtonProps {
  label: Message | string;
  icon?: IconName;
  /** A `bare` button shows only its icon. */
  look?: 'primary' | 'danger' | 'bare';
  disabled?: boolean;
  /** Without it, the button submits its form. */
  onClick?: () => void;
}

export function Button({ label, icon, look, disabled, onClick }: ButtonProps): VNode {
  const text = useSay()(label);
  const named = look === 'bare' ? { 'aria-label': text, title: text } : {};
  return (
    <button type={onClick ? 'button' : 'submit'} class={`button ${look ?? ''}`} {...{ disabled, onClick }} {...named}>
      {icon && <Icon name={icon} />}
      {look !== 'bare' && text}
    </button>
  );
}

export function CopyButton({ label, text }: { label: Message; text: string }): VNode {
  const [copied, setCopied] = useState(false);
  useEffect(() => {
    const timer = setTimeout(setCopied, 1500, false);
    return () => clearTimeout(timer);
  }, [copied]);
  const copy = (): void => void navigator.clipboard.writeText(text).then(() => setCopied(true));
  return (
    <Button
      label={copied ? { en: 'Copied', ru: 'Скопировано' } : label}
      icon={copied ? 'check' : 'copy'}
      onClick={copy}
    />
  );
}

export interface Choice<T> {
  value: T;
  label: Message | string;
  icon?: IconName;
}

interface ChoicesProps<T> {
  label: Message;
  /** Tabs switch what is shown; radios set an option. */
  role: 'tab' | 'radio';
  choices: Choice<T>[];
  value: T;
  onChange(value: NoInfer<T>): void;
}

/** One of a few. It is one stop for the Tab key, and the arrows move inside it. */
export function Choices<T extends string>({ label, role, choices, value, onChange }: ChoicesProps<T>): VNode {
  const say = useSay();
  const step = (event: KeyboardEvent, from: number): void => {
    const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (!by) return;
    const to = (from + by + choices.length) % choices.length;
    onChange((choices[to] as Choice<T>).value);
    (event.target as HTMLElement).parentElement?.querySelectorAll('button')[to]?.focus();
  };
  const [group, state] =
    role === 'tab' ? (['tablist', 'aria-selected'] as const) : (['radiogroup', 'aria-checked'] as const);
  return (
    <div class={group} {...{ role: group, 'aria-label': say(label) }}>
      {choices.map((choice, i) => (
        <button
          key={choice.value}
          type="button"
          {...{ role, [state]: choice.value === value }}
          tabIndex={choice.value === value ? 0 : -1}
          onClick={() => onChange(choice.value)}
          onKeyDown={(event) => step(event, i)}
        >
          {choice.icon && <Icon name={choice.icon} />}
          {say(choice.label)}
        </button>
      ))}
    </div>
  );
}

interface FieldProps {
  label: Message;
  value: string;
  onInput(value: string): void;
  placeholder?: string;
  /** More than one makes a text area. */
  lines?: number;
  numeric?: boolean;
  required?: boolean;
}

export function Field({ label, lines, numeric, onInput, ...rest }: FieldProps): VNode {
  const id = useId();
  const input = (event: Event): void => onInput((event.target as HTMLInputElement).value);
  const common = { id, onInput: input, spellcheck: false, ...rest };
  return (
    <div class="field">
      <label for={id}>{useSay()(label)}</label>
      {lines ? (
        <textarea rows={lines} {...common} />
      ) : numeric ? (
        <input type="number" min={0} {...common} />
      ) : (
        <input {...common} />
      )}
    </div>
  );
}

export function Form(props: { class: string; onSubmit(): void; children: ComponentChildren }): VNode {
  const submit = (event: Event): void => {
    event.preventDefault();
    props.onSubmit();
  };
  return <form {...props} onSubmit={submit} />;
}

export function Alert({ text }: { text?: Message | string }): VNode | null {
  const say = useSay();
  if (!text) return null;
  return (
    <p class="alert" role="alert">
      <Icon name="warning" />
      <span>{say(text)}</span>
    </p>
  );
}

/** What stands in a pane that has nothing to show yet. */
export function Blank({ icon, title, hint }: { icon: IconName; title: Message; hint?: Message }): VNode {
  const say = useSay();
  return (
    <div class="blank">
      <Icon name={icon} />
      <h2>{say(title)}</h2>
      {hint && <p>{say(hint)}</p>}
    </div>
  );
}

export function Progress({ active }: { active: boolean }): VNode {
  const label = useSay()({ en: 'Working', ru: 'Выполняется' });
  return <div class="progress">{active && <div role="progressbar" aria-label={label} />}</div>;
}

export function Dialog(props: { title: Message | string; onClose(): void; children: ComponentChildren }): VNode {
  const dialog = useRef<HTMLDialogElement>(null);
  const title = useSay()(props.title);
  useLayoutEffect(() => {
    dialog.current?.showModal();
    dialog.current?.querySelector('input')?.select();
  }, []);
  return (
    <dialog ref={dialog} aria-label={title} onClose={props.onClose}>
      <header>
        <h2>{title}</h2>
        <Button
          look="bare"
          icon="close"
          label={{ en: 'Close', ru: 'Закрыть' }}
          onClick={() => dialog.current?.close()}
        />
      </header>
      <div class="stack">{props.children}</div>
    </dialog>
  );
}
