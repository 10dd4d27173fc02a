/** Unicode classes take a millisecond each to compile, which plain ASCII never has to pay. */
export function lazily(source: string, flags = "u"): () => RegExp {
  let pattern: RegExp | undefined;
  return () => (pattern ??= new RegExp(source, flags));
}
