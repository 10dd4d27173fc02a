/** Bytes as short text that is safe in an address. */
import { deflateSync, inflateSync, strFromU8, strToU8 } from "fflate";

export function pack(bytes: Uint8Array): string {
  return btoa(strFromU8(deflateSync(bytes, { level: 3 }), true)).replace(/[+/=]/g, (sign) =>
    sign === "+" ? "-" : sign === "/" ? "_" : "",
  );
}

/** Throws if the text is damaged. It gives no more than `most` bytes, however many the text would unpack to. */
export function unpack(text: string, most: number): Uint8Array {
  const packed = strToU8(atob(text.replaceAll("-", "+").replaceAll("_", "/")), true);
  return inflateSync(packed, { out: new Uint8Array(most) });
}
