/** What mail programs call their special folders, in English and in Portuguese. */

export const [HAM, SPAM] = ["ham", "spam"];

/** IMAP writes `ô` as `&APQ-`. */
export function isJunk(name: string): boolean {
  return /^(junk([ _-]?(e-?)?mail)?|spam|bulk( mail)?|lixo eletr.{1,5}nico|(correio )?indesejad[oa]s?)$/i.test(name);
}

/** What was thrown away, which may be of either class, and what was never sent. */
export function isTrash(name: string): boolean {
  return /^(trash|bin|deleted( (items|messages))?|lixeira|lixo|itens (exclu.{1,5}dos|apagados)|drafts|rascunhos)$/i.test(
    name,
  );
}
