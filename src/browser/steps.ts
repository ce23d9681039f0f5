import { setTimeout as sleep } from 'node:timers/promises';
import { PageError } from '../messages/reasons.ts';
import type { Message } from '../messages/text.ts';
import type { Look } from './in-page/agent.ts';
import type { Waiting } from './in-page/watch.ts';
import type { RenderLimits } from './limits.ts';
import type { Tab } from './tab.ts';
import type { Visit } from './visit.ts';

/** Less text than this may be only a menu and "Loading…". */
const thinLetters = 150;

/** How long a page may go without new text before it counts as ready, by what it shows and what it waits for. */
const patienceMs: Record<'full' | 'thin' | 'unmet', Record<Waiting, number>> = {
  full: { nothing: 0, later: 0, routine: 1000, work: 8000 },
  thin: { nothing: 300, later: 10_000, routine: 5000, work: Infinity },
  /** `wait_for` has not matched. */
  unmet: { nothing: 2000, later: Infinity, routine: Infinity, work: Infinity },
};

/** A ticker brings new text for ever. */
const longestRoutineMs = 5000;
const lookEveryMs = 100;

const byUrgency: Waiting[] = ['work', 'routine', 'later', 'nothing'];

/** Brings one page to the state in which it is read: waits for its content, then scrolls and clicks. */
export class Steps {
  /** Why the page may be only partly shown. */
  warning?: Message;
  readonly #tab: Tab;
  readonly #visit: Visit;
  readonly #limits: RenderLimits;
  /** Every text that the page has shown. A carousel that comes round again is no news. */
  readonly #prints = new Set<number>();
  #letters = 0;

  constructor(tab: Tab, visit: Visit, limits: RenderLimits) {
    this.#tab = tab;
    this.#visit = visit;
    this.#limits = limits;
  }

  async run(): Promise<void> {
    const { waitFor, scroll, click } = this.#visit.job;
    const look = await this.#untilReady((look) => {
      if (waitFor) return look.found ? 'full' : 'unmet';
      return look.letters < thinLetters ? 'thin' : 'full';
    });
    this.#checkLoaded(look);

    this.#visit.mayLeave = false;
    const deadline = performance.now() + this.#limits.stepsMs;
    let scrollsLeft = scroll;
    let clicksLeft = this.#limits.clicks;
    // Lists often scroll for a while, then show a button, then scroll again.
    while (performance.now() < deadline && clicksLeft > 0) {
      if (scrollsLeft > 0 && (await this.#scroll())) scrollsLeft--;
      else if (click && (await this.#click(click))) clicksLeft--;
      else return;
    }
    this.warning = {
      en: 'Scrolling and clicking reached their limit, so the page may hold more',
      ru: 'Прокрутка и нажатия достигли предела; на странице может быть больше данных',
    };
  }

  #checkLoaded({ letters, found }: Look): void {
    const { lostPage, lostContent, scriptError, job } = this.#visit;
    if (lostPage && (letters < thinLetters || lostPage.failure.reason === 'http')) throw lostPage;
    const isMissing = job.waitFor ? !found : letters === 0;
    if (lostContent && (isMissing || (lostContent.mayPass && !found && letters < thinLetters))) throw lostContent.error;
    if (job.waitFor && !found)
      throw new PageError('render', {
        en: `nothing matched wait_for = ${job.waitFor}`,
        ru: `ничего не найдено по wait_for = ${job.waitFor}`,
      });
    if (isMissing && scriptError)
      throw new PageError('render', {
        en: `its script failed: ${scriptError}`,
        ru: `ошибка в её скрипте: ${scriptError}`,
      });
    if (found || letters >= thinLetters) return;
    if (lostContent) {
      const { en, ru } = lostContent.error.text;
      this.warning = {
        en: `The page has little text, and a part of it failed. ${en}`,
        ru: `На странице мало текста, и часть её не загрузилась. ${ru}`,
      };
    } else if (isMissing)
      this.warning = { en: 'The page has no text even in a browser', ru: 'На странице нет текста даже в браузере' };
  }

  /** Says whether it brought anything new. */
  async #scroll(): Promise<boolean> {
    this.#tab.traffic.startOver();
    await this.#tab.ask('scroll');
    return this.#bringsNews();
  }

  /** Says whether there was anything to click. */
  async #click(selector: string): Promise<boolean> {
    const lettersBefore = this.#letters;
    this.#tab.traffic.startOver();
    if (!(await this.#tab.ask('click', selector))) return false;
    if (await this.#bringsNews()) return true;
    const hasClosed = this.#letters < lettersBefore;
    await this.#tab.ask('spend', hasClosed);
    if (hasClosed) await this.#bringsNews();
    return true;
  }

  async #bringsNews(): Promise<boolean> {
    const seen = new Set(this.#prints);
    return !seen.has((await this.#untilReady(() => 'full')).print);
  }

  async #untilReady(stateOf: (look: Look) => keyof typeof patienceMs): Promise<Look> {
    const { traffic } = this.#tab;
    const startedAt = performance.now();
    let newsAt = startedAt;
    let workAt = startedAt;
    for (;;) {
      await traffic.idle(lookEveryMs);
      const eventsBefore = traffic.events;
      const look = await this.#tab.ask('look', this.#visit.job.waitFor);
      const now = performance.now();
      if (!this.#prints.has(look.print)) newsAt = now;
      this.#prints.add(look.print);
      this.#letters = look.letters;

      const requests = traffic.waiting(this.#visit.unanswered);
      // An answer that came during the look may not have been shown yet.
      const causes = [look.waiting, requests, traffic.events !== eventsBefore && 'routine'];
      const waiting = byUrgency.find((cause) => causes.includes(cause)) ?? 'nothing';
      const state = stateOf(look);
      const quietMs = now - (waiting === 'work' ? newsAt : Math.max(newsAt, workAt));
      if (waiting === 'work') workAt = now;

      const isTicker = state === 'full' && now - workAt > longestRoutineMs;
      if (quietMs >= patienceMs[state][waiting] || isTicker || now - startedAt > this.#limits.readyMs) {
        if (requests === 'work' || (requests === 'routine' && state === 'thin')) this.#giveUpOnRequests(look);
        return look;
      }
      if (requests === 'nothing' && traffic.events === eventsBefore) await sleep(lookEveryMs / 2);
    }
  }

  #giveUpOnRequests({ letters }: Look): void {
    const address = this.#tab.traffic.giveUp()[0]?.replace(/\?.*/, '');
    if (letters === 0)
      throw new PageError('render', { en: `no answer from ${address}`, ru: `нет ответа от ${address}` });
    this.warning = {
      en: `The page was read with no answer from ${address}; if text is missing, set wait_for`,
      ru: `Страница прочитана без ответа от ${address}; если текста не хватает, задайте wait_for`,
    };
  }
}
