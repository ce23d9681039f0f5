// Preloaded into the scraper as its whole DNS: every name under .test is this machine, and no other exists.
import { promises } from 'node:dns';

promises.lookup = async (name) => {
  if (/(^localhost|\.test)\.?$/.test(name)) return [{ address: '127.0.0.1', family: 4 }];
  throw Object.assign(new Error(name), { code: 'ENOTFOUND' });
};
