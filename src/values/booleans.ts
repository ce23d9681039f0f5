const yes =
  /^(?:yes|y|true|on|1|\+|да|д|истина|вкл|включено|есть|так|ja|oui|sí|si|[✓✔✅☑]|in ?stock|available|(?:есть )?в наличии)$/;
const no =
  /^(?:no|n|false|off|0|[-−]|нет|н|ложь|выкл|выключено|отсутствует|ні|nein|non|[✗✘✕✖❌×]|out ?of ?stock|sold ?out|unavailable|not available|нет в наличии)$/;

/** Yes or no as people write them, in a parameter or a table's cell. Anything else is undefined. */
export function readBoolean(text: string): boolean | undefined {
  const word = text
    .replace(/\s+/g, ' ')
    .trim()
    .toLowerCase()
    .replace(/^https?:\/\/schema\.org\/|[.!]$|\ufe0f/g, '');
  if (yes.test(word)) return true;
  return no.test(word) ? false : undefined;
}
