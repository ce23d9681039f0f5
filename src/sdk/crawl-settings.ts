import type { CrawlSettings, SiteSettings } from '../engine/types.ts';
import { namesSite } from '../frontier/urls.ts';
import type { BuiltInValues } from './built-in.ts';
import { headingSite } from './identities.ts';
import type { Prepared } from './prepare.ts';

/** The analyst's parameters in the engine's words. */
export function crawlSettings({ values, parameters, rules }: Prepared, maxRows: number): CrawlSettings {
  const everywhere = siteSettings(values);
  const particular = parameters.sections('site').map((section) => {
    const given = Object.keys(section.places).map((name) => [name, section.values[name]]);
    return { name: headingSite(section) ?? '', settings: siteSettings({ ...values, ...Object.fromEntries(given) }) };
  });
  return {
    depth: values.depth,
    reach: values.scope,
    include: values.include,
    exclude: values.exclude,
    discover: values.discover,
    maxPages: values.max_pages || Number.POSITIVE_INFINITY,
    maxRows,
    errors: values.errors,
    isOld: rules.isOld,
    site: (site) => particular.findLast(({ name }) => namesSite(name, site))?.settings ?? everywhere,
  };
}

function siteSettings(values: BuiltInValues): SiteSettings {
  const { concurrency, delay, robots, encoding, render, wait_for: waitFor, scroll, click } = values;
  // Steps make sense only in a browser, so asking for one asks for the browser.
  const always = render === 'always' || Boolean(waitFor || scroll || click);
  return {
    concurrency,
    delayMs: delay * 1000,
    robots,
    encoding,
    render: render === 'never' ? undefined : { always, waitFor, scroll, click },
  };
}
