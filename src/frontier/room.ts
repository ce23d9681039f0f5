import { UserError } from '../messages/text.ts';

/** A run remembers each address and row. Up to this many, that stays small beside the rest of its memory. */
const maxRemembered = 5_000_000;

export function checkRoom(remembered: number): void {
  if (remembered < maxRemembered) return;
  throw new UserError({
    en: `One run takes at most ${maxRemembered} addresses and as many rows. Split the job with scope or exclude.`,
    ru: `За один запуск обрабатывается не больше ${maxRemembered} адресов и строк. Разделите задание через scope или exclude.`,
  });
}
