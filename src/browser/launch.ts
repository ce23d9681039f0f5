import { mkdtempSync, rmSync } from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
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
  // The window's own controls, which would take a process.
  'InitialWebUI',
  'PreloadTopChromeWebUI',
  'WebUIOmniboxPopup',
  'WebUIOmniboxAimPopup',
  'WebUIOmniboxFullPopup',
  'WebUIReloadButton',
];

const thrift = [
  '--disable-gpu',
  '--window-size=1,1',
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

  const { home, remove } = temporaryHome();
  try {
    const { chromium } = await loadPlaywright();
    const browser = await chromium.launch({
      executablePath,
      args: [...isolation, ...thrift],
      ignoreDefaultArgs: ['--disable-popup-blocking', '--enable-unsafe-swiftshader'],
      env: { ...process.env, TMPDIR: home, XDG_CONFIG_HOME: home, XDG_CACHE_HOME: home, XDG_DATA_HOME: home },
      // Chromium refuses to start as root with its sandbox.
      chromiumSandbox: process.getuid?.() !== 0,
      handleSIGINT: false,
      handleSIGTERM: false,
      handleSIGHUP: false,
      timeout: 60_000,
    });
    // On the way out, the folder must go after Playwright has killed the browser.
    process.off('exit', remove).on('exit', remove);
    return browser.on('disconnected', remove);
  } catch (error) {
    remove();
    const cause = launchFault(error as Error);
    throw new PageError('needs-browser', {
      en: `${executablePath} did not start: ${cause}`,
      ru: `${executablePath} не запустился: ${cause}`,
    });
  }
}

/** Its two halves each hold the thread for over 100 ms, so a stop gets its turn between them. */
async function loadPlaywright(): Promise<typeof import('playwright-core')> {
  try {
    createRequire(import.meta.url)('playwright-core/lib/utilsBundle');
  } catch {
    // Another version may be laid out differently, and then loads in one go.
  }
  await sleep(1);
  return import('playwright-core');
}

function temporaryHome(): { home: string; remove(): void } {
  // Chromium keeps a Unix socket there, and a socket's path must be short.
  const isTooLong = process.platform !== 'win32' && Buffer.byteLength(tmpdir()) > 40;
  const home = mkdtempSync(join(isTooLong ? '/tmp' : tmpdir(), 'polyscrape-'));
  const remove = (): void => {
    process.off('exit', remove);
    try {
      rmSync(home, { recursive: true, force: true, maxRetries: 2, retryDelay: 10 });
    } catch {
      // A dying browser may still be writing there, which is no reason to fail a run.
    }
  };
  process.on('exit', remove);
  return { home, remove };
}

/** Playwright's message holds the whole command line and log. The browser's own last complaint says more. */
function launchFault({ message }: Error): string {
  const complaint = [...message.matchAll(/\[err\] (.*\S)/g)].find(([line]) => /FATAL|sandbox|error while/i.test(line));
  return (complaint?.[1] ?? message.split('\n')[0] ?? '').slice(0, 300);
}
