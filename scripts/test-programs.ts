// Makes sure that the real programs which the tests drive are on this machine.
import { needPrograms } from './programs.ts';

needPrograms({
  chromium: 'chromium',
  danted: 'dante-server',
  microsocks: 'microsocks',
  nginx: 'nginx-light',
  openssl: 'openssl',
  python3: 'python3',
  'redis-server': 'redis-server',
  tinyproxy: 'tinyproxy',
});
