// Makes sure that the real programs which the tests drive are on this machine.
import { needPrograms } from './programs.ts';

needPrograms({
  '/usr/share/doc/postgresql-doc-15/html/index.html': 'postgresql-doc-15',
  '/usr/share/doc/python3.11/html/index.html': 'python3.11-doc',
  chromium: 'chromium',
  danted: 'dante-server',
  microsocks: 'microsocks',
  nginx: 'nginx-light',
  openssl: 'openssl',
  python3: 'python3',
  'redis-server': 'redis-server',
  tinyproxy: 'tinyproxy',
});
