import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Browser } from 'playwright-core';
import { PageError } from '../messages/reasons.ts';
import { findBrowser, isFile } from './find-browser.ts';

/** The one name that the browser can resolve. */
export const gateHost = 'gate.polyscrape.invalid';

/** The browser has no network of its own: its requests are answered from outside, and it can't dial around that. */
const isolation = [
  // This holds for IP addresses too, and even where a group policy overrides the proxy.
  `--host-resolver-rules=MAP ${gateHost} 127.0.0.1, MAP * ~NOTFOUND`,
  '--proxy-server=http://nowhere.invalid:1',
  '--proxy-bypass-list=<-loopback>',
  // WebRTC and QUIC use UDP, which no proxy sees. The first flag was renamed.
  '--force-webrtc-ip-handling-policy=disable_non_proxied_udp',
  '--webrtc-ip-handling-policy=disable_non_proxied_udp',
  '--disable-quic',
  '--disable-sync',
  '--no-pings',
];

/** Naming any feature replaces Playwright's own list, so this repeats what matters from it. */
const unwantedFeatures = [
  // They reach for the network, or change which address is asked for.
  'MediaRouter',
  'WebRtcHideLocalIpsWithMdns',
  'OptimizationHints',
  'NetworkTimeServiceQuerying',
  'HttpsUpgrades',
  'HttpsFirstBalancedModeAutoEnable',
  'msForceBrowserSignIn',
  // The address guard decides this, and the gate is on loopback.
  'LocalNetworkAccessChecks',
  // Playwright relies on these being off.
  'AvoidUnnecessaryBeforeUnloadCheckSync',
  'AvoidCorsURLLoaderRestartOnRedirect',
  'DestroyProfileOnBrowserClose',
  'PaintHolding',
  // One page that hangs must not take the site's other tabs with it.
  'ProcessPerSiteUpToMainFrameThreshold',
  // They make each navigation dearer.
  'RenderDocument',
  'SpareRendererForSitePerProcess',
];

const thrift = [
  '--disable-gpu',
  '--blink-settings=imagesEnabled=false',
  `--disable-features=${unwantedFeatures.join()}`,
];

/**
 * Starts the browser on a pipe, so it ends when this process does, however that ends. It gets a folder of its own in
 * place of the home that a service may lack.
 */
export async function launchBrowser(browserPath: string | undefined): Promise<Browser> {
  const executablePath = browserPath ?? findBrowser();
  if (!executablePath) throw new PageError('needs-browser');
  if (!isFile(executablePath))
    throw new PageError('needs-browser', { en: `no file ${executablePath}`, ru: `нет файла ${executablePath}` });

  try {
    const { chromium } = await import('playwright-core');
    const home = temporaryHome();
    return await chromium.launch({
      executablePath,
      args: [...isolation, ...thrift],
      ignoreDefaultArgs: ['--disable-popup-blocking', '--enable-unsafe-swiftshader'],
      env: { ...process.env, XDG_CONFIG_HOME: home, XDG_CACHE_HOME: home, XDG_DATA_HOME: home },
      // Chromium refuses to start as root with its sandbox.
      chromiumSandbox: process.getuid?.() !== 0,
      handleSIGINT: false,
      handleSIGTERM: false,
      handleSIGHUP: false,
      timeout: 60_000,
    });
  } catch (error) {
    const cause = launchFault(error as Error);
    throw new PageError('needs-browser', {
      en: `${executablePath} did not start: ${cause}`,
      ru: `${executablePath} не запустился: ${cause}`,
    });
  }
}

function temporaryHome(): string {
  const home = mkdtempSync(join(tmpdir(), 'polyscrape-browser-'));
  process.once('exit', () => rmSync(home, { recursive: true, force: true }));
  return home;
}

/** Playwright's message holds the whole command line and log. The browser's own last complaint says more. */
function launchFault({ message }: Error): string {
  const complaint = [...message.matchAll(/\[err\] (.*\S)/g)].find(([line]) => /FATAL|sandbox|error while/i.test(line));
  return (complaint?.[1] ?? message.split('\n')[0] ?? '').slice(0, 300);
}
