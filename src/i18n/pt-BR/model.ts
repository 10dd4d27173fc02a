import type { MODEL as English, Limit } from "../en/model.js";
import { listed, quoted } from "../problem.js";
import { at, decimal } from "./place.js";

const LIMITS: Record<Limit, string> = {
  columns: "colunas",
  classes: "classes",
  levels: "níveis em uma coluna",
  tableCells: "células em uma tabela",
  bins: "faixas",
  vocabulary: "termos em um vocabulário",
  cellCharacters: "caracteres em uma célula",
  modelBytes: "bytes em um arquivo de modelo",
  jsonDepth: "níveis de aninhamento em JSON",
  mimeDepth: "níveis de aninhamento em uma mensagem",
  messageBytes: "bytes em uma mensagem",
  workbookBytes: "bytes em uma planilha ou um zip descompactados, ou em um arquivo ARFF",
};

const RESTORE = "Restaure-o ou treine de novo.";

export const MODEL: typeof English = {
  "past-limit": (d) =>
    `${d.subject && `${d.subject}: `}acima do limite de ${d.most.toLocaleString("pt-BR")} ${LIMITS[d.limit]}.`,
  "unknown-column": (d, o) =>
    `${at(d)}não existe a coluna ${quoted(d.column)}.${d.nearest ? ` A mais parecida é ${quoted(d.nearest)}.` : ""}${d.sheets ? ` ${o("sheet")} escolhe outra aba: ${listed(d.sheets)}.` : ""}`,
  "unknown-class": (d) => `Não existe a classe ${quoted(d.label)}. As classes são ${listed(d.classes)}.`,
  "not-a-number": (d, o) =>
    `${at(d)}${quoted(d.value)} não é um número, mas ${d.column} é numérica. Corrija a célula, trate-a como ausente com ${o("naByColumn", d.value.slice(0, 60), [d.column])} ${/^[-–—]+$/.test(d.value) ? `ou, se significa zero como no TabNet, use ${o("zero", d.value)}` : /^-?[.,]*\d[\d.,]*$/.test(d.value) ? `ou informe o separador com ${o("decimal")}` : `ou treine com ${o("features", "categorical", [d.column])}`}.`,
  "not-a-date": (d, o) =>
    `${at(d)}${quoted(d.value)} não é uma data como as demais de ${d.column}. Corrija a célula ou trate-a como ausente com ${o("naByColumn", d.value.slice(0, 60), [d.column])}.`,
  "not-a-value": (d) => `${d.column} aceita textos, números ou booleanos, e recebeu um objeto.`,
  "not-a-count": (d) => `${d.column} é Poisson, e ${decimal(d.value)} não é um inteiro a partir de 0.`,
  "doubtful-decimal": (d, o) =>
    `${at(d)}nada indica se ${quoted(d.value)}, em ${d.column}, tem casas decimais ou milhares. Use ${o("decimal", ",")} ou ${o("decimal", ".")} para dizer qual é o separador decimal.`,
  "define-needed": (d, o) =>
    `${at(d)}o modelo precisa de ${d.column}, que foi calculada no treino. Acrescente ${o("define", d.sql, [d.column])}`,
  "doubtful-case": (d, o) =>
    `${at(d)}${listed(d.values)}, em ${d.column}, diferem só em maiúsculas e minúsculas. Use ${o("case", "merge")} se forem o mesmo valor, ou ${o("case", "keep")} se não forem.`,
  "broken-cell": (d, o) =>
    `${at(d)}a célula ${d.cell}, em ${d.column}, tem ${d.value === "#UNCOMPUTED" ? "uma fórmula que nunca foi calculada. Recalcule e salve a planilha no Excel ou no LibreOffice" : `o erro ${d.value}. Corrija-a`}, ou trate essas células como ausentes com ${o("naByColumn", d.value, [d.column])}.`,
  "doubtful-date": (d, o) =>
    `${at(d)}nada indica se ${quoted(d.value)}, em ${d.column}, começa pelo dia ou pelo mês. Use ${o("dates", "day-first")} (dia primeiro) ou ${o("dates", "month-first")}.`,
  "bad-data": () =>
    "Os dados devem ser um array de linhas, um objeto com colunas do mesmo tamanho ou uma tabela Arrow.",
  "row-needed": (d) =>
    `Só um modelo cujo único atributo é texto aceita uma string. Este recebe um objeto com ${listed(d.columns)}.`,
  "no-feature-given": (d) =>
    `Nada foi aprendido: o modelo lê ${listed(d.columns)}, e recebeu ${listed(d.given) || "nenhuma célula"}.`,
  "bad-vector": (d) =>
    `${d.column} recebe ${d.size} contagens, nenhuma negativa, como array ou como { indices, values }.`,
  "bad-weight": (d) =>
    `${d.column && `${d.column}: `}pesos e contagens devem ser números positivos, e um deles ${Number.isNaN(d.value) ? "está ausente" : `é ${decimal(d.value)}`}.`,
  "numbers-too-large": (d) =>
    `Os números de ${d.column} são grandes demais para elevar ao quadrado. Mude a escala ou use faixas.`,
  "numeric-target": (d, o) =>
    `${at(d)}o alvo ${d.column} tem pelo menos ${d.distinct} números diferentes: é uma quantidade, não uma classe. Crie classes a partir dele, como em ${o("define", `"${d.column}" > 100`, ["alto"])} ${o("target", "alto")}.`,
  "no-features": (d, o) =>
    `${at(d)}não sobrou nenhuma coluna preditora.${d.leftOut.length > 0 ? ` Ficaram de fora: ${listed(d.leftOut)}; ${o("use")} traz uma coluna de volta.` : ""}`,
  "no-rows": (d) => `${at(d)}nenhuma linha tem rótulo em ${d.column}.`,
  "nothing-learned": () => "O modelo ainda não aprendeu nada.",
  "nothing-to-tune": (d) =>
    `O ajuste precisa de linhas das classes que o modelo aprendeu (${listed(d.classes) || "nenhuma ainda"}).`,
  "never-learned": (d) =>
    `Não dá para desaprender o que não foi aprendido: uma contagem ${d.column === undefined ? `da classe ${quoted(d.label ?? "")}` : `de ${d.column}`} ficaria negativa. Nada foi alterado.`,
  "unlike-models": (d, o) =>
    `Os modelos diferem na coluna ${quoted(d.column)}. Para somá-los, colunas, tipos e pontos de corte devem ser iguais: treine cada parte com ${o("like")}.`,
  "impossible-row": (d) =>
    `${at(d)}todas as classes têm probabilidade 0 neste caso. Se a causa são contagens zero, um estimador de Laplace acima de 0 evita isso.`,
  "prior-lacks-class": (d) => `A probabilidade a priori não inclui a classe ${quoted(d.label)}.`,
  "complement-mixed": (d) =>
    `${d.column} usa o modelo de complemento, cujos escores não são verossimilhanças, e por isso não se mistura com outros tipos.`,
  "complement-unsmoothed": () => "O modelo de complemento precisa de um estimador de Laplace acima de 0.",
  "tuning-unsmoothed": () => "Só é possível ajustar um modelo com estimador de Laplace acima de 0.",
  "sensitivity-unknown": (_, o) =>
    `Só um modelo ajustado, com a priori empírica, conhece seus limiares. Encontre um com evaluate ${o("sensitivity")} e informe-o em ${o("threshold")}.`,
  "not-one-word": (d) => `${quoted(d.word)} está na lista de palavras, mas não é exatamente uma palavra.`,
  "stemmer-needed": (d) => `O modelo precisa do radicalizador ${quoted(d.name)}: passe-o a loadModel em \`stemmers\`.`,
  "tokeniser-needed": (d) =>
    `O modelo precisa do tokenizador próprio ${quoted(d.name)}: passe-o a loadModel em \`tokenisers\`.`,
  "not-a-model": (d) => `${at(d)}isto não é um modelo do ingenuo.`,
  "model-truncated": (d) => `${at(d)}o modelo está incompleto ou não é um JSON válido. ${RESTORE}`,
  "model-too-new": (d) =>
    `${at(d)}o modelo usa a versão ${d.version} do formato, e este ingenuo lê até a ${d.known}. Atualize o ingenuo.`,
  "model-damaged": (d) => `${at(d)}o modelo está danificado em ${quoted(d.part)}. ${RESTORE}`,
  "model-edited": (d) => `${at(d)}o modelo foi editado depois de salvo: a soma de verificação não confere. ${RESTORE}`,

  "option-not-a-choice": (d, o) =>
    `${o(d.option)} não pode ser ${quoted(d.value)}. Escolha entre ${d.choices.join(", ")}.`,
  "option-out-of-range": (d, o) =>
    `${o(d.option)} deve ser um número ${d.whole ? "inteiro " : ""}de ${decimal(d.low)} a ${decimal(d.high)}, e não ${quoted(d.value)}.`,
  "option-familiarity-unknown": (_, o) =>
    `${o("familiar")} exige um modelo ajustado com uma coluna de texto. Um modelo do ingenuo 0.1 precisa ser ajustado de novo.`,
  "option-conflict": (d, o) =>
    `Estas opções não podem ser usadas juntas: ${d.options.map((name) => o(name)).join(", ")}.`,
  "option-prior-sum": (d) => `As probabilidades a priori somam ${decimal(d.total)}, e devem somar 1.`,
  "option-bad-edges": (d) => `Os pontos de corte de ${d.column} devem ser números crescentes, menos de ${d.most}.`,
  "option-bad-bins": (d) =>
    `As faixas são pontos de corte (18,40,65), width:K, quantile:K ou mdl, e não ${quoted(d.value)}.`,
  "option-edges-needed": (d) =>
    `Sem dados para escolhê-los, ${d.column} precisa dos pontos de corte: binned([18, 40, 65]).`,
  "option-target-needed": (d, o) =>
    `Indique a coluna das classes com ${o("target")}. As colunas são ${listed(d.columns, 30)}.`,
  "option-positive-needed": (d, o) => `Indique com ${o("positive")} uma destas classes: ${listed(d.classes)}.`,

  "identifiers-left-out": (d, o) =>
    `Fora do modelo por ser contador ou identificador: ${listed(d.columns)}. ${o("use")} ou ${o("features")} traz a coluna de volta.`,
  "empty-left-out": (d) => `Fora do modelo por não ter valores: ${listed(d.columns)}.`,
  "sources-left-out": (d) => `Fora do modelo por entregar ${d.target}: ${listed(d.columns)}.`,
  "maybe-codes": (d, o) =>
    `Estas colunas têm só alguns inteiros e foram tratadas como normais: ${listed(d.columns)}. Se forem códigos, acrescente ${o("features", "categorical", d.columns.slice(0, 20))}`,
  "unlabelled-rows": (d) => `Linhas ignoradas por não terem rótulo: ${d.rows}.`,
  "new-class": (d) =>
    `${quoted(d.label)} é uma classe nova. Se foi engano, a mais próxima é ${quoted(d.nearest)}, e unlearn o desfaz.`,
  "one-class": (d) => `Todas as linhas são da classe ${quoted(d.label)}, então o modelo não prevê outra.`,
  "sampling-weights": (d, o) =>
    `${d.column} foi tratada como peso amostral, cuja escala não importa. Se ela conta linhas reais, use ${o("weightsAre", "counts")}.`,
  "near-twins": (d) =>
    `${listed(d.values)}, em ${d.column}, diferem só em pontuação, espaços ou acentos, e foram mantidos separados. Se forem o mesmo valor, corrija o arquivo.`,
  "rows-streamed": (d) =>
    `O tokenizador não pode ser escrito com exatidão em SQL, então as linhas são trazidas do cluster por causa de ${listed(d.columns)}.`,
  "nothing-predicts": (_, o) =>
    `Nas linhas deixadas de fora, as colunas não superaram o palpite; por isso o modelo fica perto da priori. Mais linhas podem ajudar; ${o("textbook", true)} dá o Naive Bayes clássico.`,
  "joint-terms-dropped": (_, o) =>
    `Os modelos têm termos conjuntos diferentes; por isso a soma fica sem eles e pesa um atributo de cada vez. Para mantê-los, treine cada parte com ${o("like")}.`,
  "uneven-totals": (d) =>
    `As contagens de ${listed(d.columns)} somam menos linhas que as de outros atributos. O restante conta como valor ausente.`,
  "vocabulary-pruned": (d, o) =>
    `O vocabulário de ${d.column} atingiu o teto, e ${d.terms} termos raros foram descartados. ${o("maxTerms")} aumenta o teto.`,
};
