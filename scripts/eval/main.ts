// `npm run eval`: scores the extractor on the labelled pages. docs/extraction.md explains the three modes.
import { parseArgs } from 'node:util';
import { corpusFolder, hasCorpus, score } from './corpus.ts';
import { holdToFloors, metadataFigures, printWorstPages, textFigures } from './figures.ts';
import floors from './floors.json' with { type: 'json' };
import { crossValidatedPredictions, shippedPredictions } from './predict.ts';
import { compareSpeed } from './speed.ts';

const { values: flags } = parseArgs({
  options: {
    'cross-validate': { type: 'boolean' },
    speed: { type: 'boolean' },
    worst: { type: 'string', default: '10' },
  },
});

async function checkShipped(): Promise<boolean> {
  console.log('The shipped models on the pages that they were fitted on. This catches faults, but overstates quality.');
  const predictions = await shippedPredictions();
  const reports = score(predictions);
  const passes = holdToFloors({ ...textFigures(reports), ...metadataFigures(reports) }, floors.shipped);
  printWorstPages(predictions, Number(flags.worst));
  return passes;
}

async function crossValidate(): Promise<boolean> {
  console.log('Main text, cross-validated by site. This trains a model for each fold and takes several minutes.');
  const predictions = crossValidatedPredictions();
  const passes = holdToFloors(textFigures(score(predictions)), floors.crossValidated);
  printWorstPages(predictions, Number(flags.worst));
  return passes;
}

if (hasCorpus()) {
  const run = flags.speed ? compareSpeed : flags['cross-validate'] ? crossValidate : checkShipped;
  if (!(await run())) process.exitCode = 1;
} else console.log(`Nothing was scored: the labelled pages are not in ${corpusFolder}.`);
