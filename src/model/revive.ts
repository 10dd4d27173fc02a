/** Gives back its methods to an object of plain fields that has been cloned, as it is on its way to another thread. */
export function revived<T extends object>({ prototype }: { prototype: T }, fields: T): T {
  return Object.setPrototypeOf(fields, prototype);
}
