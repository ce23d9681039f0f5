// The folders and the configuration file that a node prepares for one run.
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { defaultStopFile } from '../protocol/types.ts';

/** What the analyst and the administrator chose. */
export interface Job {
  /** The URL box: one address a line. */
  url: string;
  /** The Parameters box. */
  params: string;
  /** 0, the default, means no limit. */
  maxRows?: number;
  debug?: boolean;
  stopFile?: string;
}

export interface JobFiles {
  config: string;
  outputFolder: string;
  logFolder: string;
  stopFile: string;
}

const fromCommandLine = 3;

export function prepareJob(folder: string, job: Job): JobFiles {
  const { url, params, maxRows = 0, debug = false, stopFile = defaultStopFile } = job;
  const [config, outputFolder, logFolder] = [join(folder, 'config.json'), join(folder, 'output'), join(folder, 'logs')];
  mkdirSync(outputFolder);
  mkdirSync(logFolder);
  const keys = {
    url,
    params,
    maximum_rows: maxRows,
    output_folder: outputFolder,
    log_folder: logFolder,
    debug_mode: debug,
    work_mode: fromCommandLine,
    stop_file: stopFile,
  };
  writeFileSync(config, JSON.stringify(keys));
  return { config, outputFolder, logFolder, stopFile: join(outputFolder, stopFile) };
}
