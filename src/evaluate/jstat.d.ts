// jstat ships no types. These are the functions that are used.
declare module "jstat" {
  const library: {
    jStat: {
      beta: { inv(p: number, alpha: number, beta: number): number };
      ibeta(x: number, a: number, b: number): number;
      chisquare: { cdf(x: number, degrees: number): number };
    };
  };
  export default library;
}
