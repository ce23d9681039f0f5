// `npm run train`: fits the main-text model on the whole corpus. The same corpus and code give the same file.
import { writeFileSync } from 'node:fs';
import { storeModel } from '../../src/extract/main-text/stored-model.ts';
import { corpusFolder, hasCorpus } from '../eval/corpus.ts';
import { readExamples } from './examples.ts';
import { fitModel } from './fit-model.ts';

const modelFile = 'src/extract/main-text/main-text.model.json';

if (!hasCorpus()) {
  console.error(`Training needs the labelled pages in ${corpusFolder}.`);
  process.exit(1);
}
const examples = readExamples();
const json = `${JSON.stringify(storeModel(fitModel(examples)), null, 2)}\n`;
writeFileSync(modelFile, json);
console.log(`Fitted on ${examples.length} pages. Wrote ${Math.round(json.length / 1000)} KB to ${modelFile}.`);
