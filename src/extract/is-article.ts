import type { Element } from '../html/tree.ts';
import { pageKind, surveyPage } from './metadata/survey.ts';

/** False for a home, section or tag page, which only leads to others. In doubt, true. */
export function isArticle(root: Element, { url, text }: { url: string; text: string }): boolean {
  const survey = surveyPage(root, url);
  const kind = pageKind(survey);
  if (kind !== 'unstated') return kind !== 'collection';
  const linkChars = survey.runs.reduce((sum, run) => sum + (run.parent.name === 'a' ? run.text.length : 0), 0);
  return text.length > 0 && survey.proseChars > linkChars / 4;
}
