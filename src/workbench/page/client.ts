import { UserError } from '../../messages/text.ts';
import type { Actions } from '../actions.ts';

export type Answer<Name extends keyof Actions> = Awaited<ReturnType<Actions[Name]['act']>>;

const token = new URLSearchParams(location.search).get('token') ?? '';

export function address(path: string, query: Record<string, string> = {}): string {
  return `/${path}?${new URLSearchParams({ ...query, token })}`;
}

/** Asks the server to do one of its actions. A refusal is thrown as a `UserError`. */
export async function call<Name extends keyof Actions>(
  name: Name,
  input: Parameters<Actions[Name]['act']>[0],
): Promise<Answer<Name>> {
  const request = { method: 'POST', headers: { 'content-type': 'application/json' }, body: JSON.stringify(input) };
  const response = await fetch(address(`api/${name}`), request).catch(() => {
    throw new UserError({
      en: 'The workbench has stopped. Start "polyscrape workbench" again and open the address that it prints.',
      ru: 'Мастерская остановлена. Запустите «polyscrape workbench» снова и откройте адрес, который она напечатает.',
    });
  });
  const answer = await response.json();
  if (!response.ok) throw new UserError(answer);
  return answer;
}
