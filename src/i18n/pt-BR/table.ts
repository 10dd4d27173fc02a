import type { TABLE as English } from "../en/table.js";
import { type Catalogue, listed, quoted } from "../problem.js";
import { at } from "./place.js";

const ARFF = {
  quote: "há aspas sem fechar",
  "no-data": "falta a linha @data",
  declaration:
    "esperava-se @attribute com um nome e um tipo (numeric, string, date com um formato conhecido ou {níveis})",
  date: "uma data não está no formato declarado para o atributo",
  width: "a linha não tem um valor para cada atributo",
};

export const TABLE: typeof English = {
  "empty-file": (d) => `${at(d)}o arquivo está vazio.`,
  "not-text": (d, o) =>
    `${at(d)}isto não é texto. Se foi salvo como texto Unicode, use ${o("encoding", "utf-16le")}. Se não, exporte-o como CSV.`,
  "wrong-encoding": (d, o) =>
    `${at(d)}os bytes não são ${d.encoding} válido. Se o arquivo veio do Excel ou do Windows, use ${o("encoding", "windows-1252")} (ou utf-16le, para texto Unicode).`,
  "option-bad-encoding": (d) =>
    `Não existe a codificação ${quoted(d.encoding)}. Tente utf-8, windows-1252 ou utf-16le.`,
  "unclosed-quote": (d, o) =>
    `${at(d)}há aspas abertas que não se fecham no fim da célula. Corrija, ou use ${o("quotes", false)} se neste arquivo as aspas são caracteres comuns.`,
  "header-like-data": (d, o) =>
    `${at(d)}a primeira linha parece conter dados, e não nomes de colunas. Use ${o("header", false)} (e ${o("columns")}) se forem dados, ou ${o("header", true)} se forem nomes.`,
  "duplicate-header": (d, o) =>
    `${at(d)}duas colunas se chamam ${quoted(d.column)}. Renomeie uma, ou dê novos nomes com ${o("header", true)} ${o("columns")}.`,
  "columns-miscounted": (d, o) => `${at(d)}${o("columns")} tem ${d.named} nomes, e o arquivo tem ${d.found} colunas.`,
  "row-too-long": (d, o) =>
    `${at(d)}há células preenchidas além das ${d.width} colunas do cabeçalho. Ponha entre aspas a célula que contém o separador, ou confira ${o("delimiter")} e ${o("columns")}.`,
  "bad-arff": (d) => `${at(d)}isto não é um ARFF válido: ${ARFF[d.problem]}.`,
  "undeclared-level": (d) => `${at(d)}${quoted(d.value)} não está entre os níveis declarados de ${d.column}.`,
  "bad-workbook": (d) => `${at(d)}esta planilha .xlsx não pôde ser lida. Salve-a de novo como .xlsx ou CSV, sem senha.`,
  "unknown-sheet": (d) => `${at(d)}não existe a aba ${quoted(d.sheet)}. As abas são ${listed(d.sheets)}.`,
  "unreadable-sheet": (d, o) =>
    `${(TABLE as Catalogue)[d.cause](d.about as never, o)} Isso é na aba ${quoted(d.sheet)}. ${o("sheet")} escolhe entre ${listed(d.sheets)}.`,
  "all-skipped": (d, o) => `${at(d)}não sobra nada depois de ${o("skip", String(d.skip))}.`,
  "doubtful-header": (d, o) =>
    `${at(d)}isto pode ser um título, pois a linha ${d.other} parece mais o cabeçalho. Use ${o("skip", String(d.other - 1))} se for, ou ${o("header", true)} se não for.`,
  "header-changes": (d) =>
    `${at(d)}o cabeçalho reaparece com as colunas em outra ordem, como se arquivos tivessem sido emendados. Passe os arquivos separados, com um padrão como "*.csv".`,
  "row-too-short": (d) =>
    `${at(d)}a linha tem menos de ${d.width} células, e os espaços não mostram qual falta. Escreva NA no lugar dela.`,
  "bad-frequency-table": (d) =>
    `${at(d)}uma tabela de frequência tem o cabeçalho atributo,valor,CLASSE,CLASSE… e, em cada linha, um atributo, um de seus valores e uma contagem a partir de 0 para cada classe.`,
  "repeated-frequency": (d) =>
    `${at(d)}${d.attribute} = ${quoted(d.value)} aparece duas vezes na tabela de frequência.`,
  "too-few-rows": (d) => `${at(d)}há poucas linhas (${d.rows}) para treinar com umas e testar com outras.`,

  "titles-skipped": (d) => `${at(d)}linhas ignoradas acima do cabeçalho: ${d.lines}.`,
  "headers-repeated": (d) => `${at(d)}linhas deixadas de fora por repetirem o cabeçalho: ${d.rows}.`,
  "foot-skipped": (d) => `${at(d)}linhas deixadas de fora por serem o total ou notas de rodapé da tabela: ${d.rows}.`,
  "unnamed-columns": (d) =>
    `${at(d)}colunas sem nome deixadas de fora: ${d.columns}, com ${d.cells} células preenchidas.`,
  "short-rows": (d) =>
    `${at(d)}linhas com menos células que o cabeçalho: ${d.rows}. Suas últimas colunas contam como ausentes.`,
  "sheet-chosen": (d, o) =>
    `${at(d)}foi lida a aba ${quoted(d.sheet)}. ${o("sheet")} escolhe entre ${listed(d.sheets)}.`,
  "tested-on-sample": (d) =>
    `As contagens vêm da tabela inteira. As linhas de teste são uma amostra de ${d.rows}, retiradas das contagens uma parte por vez.`,
  "gives-target-away": (d, o) =>
    `${d.column} sozinha entrega ${d.target}. Se ela não for conhecida na hora de prever, deixe-a de fora com ${o("ignore")}.`,
  "rare-class-missed": (d, o) =>
    `A classe rara ${quoted(d.label)} quase nunca é prevista. ${o("balanced")} decide por probabilidade ÷ a priori, e os resultados dessa regra também são mostrados.`,
};
