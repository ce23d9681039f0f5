import { builtInColumns } from './sdk/built-in.ts';
import { defineScraper } from './sdk/define.ts';

defineScraper({
  description: { en: 'Turns URLs into clean text.', ru: 'Превращает адреса в чистый текст.' },
  columns: builtInColumns,
}).main();
