// treesay's messages name flags and keywords. On this page, they must name its controls.

const MORE = "under More options";
const ADVICE = [
  [/say which with --input sr or --input ud/g, `choose which with Columns, ${MORE}`],
  [/say --input (\w+)/g, (_, layout) => `set Columns to “${layout === "sr" ? "lemma first" : "form first"}”, ${MORE}`],
  [/say --track (\w+)/g, `set Track to “$1”, ${MORE}`],
  [/say --no-hints/g, `tick No hints, ${MORE}`],
  [/leave --keep-(order|forms) out/g, "untick Keep $1"],
  [/: -m (\w+), or load\("\w+"\)/g, ": choose $1 as the Model"],
  [/train it with --[^;.]*(?:; docs\/\S+ says how to write them)?/g, "choose another Model"],
  [/(?:name|state|give|say)[^.;]* language=(?:"\w+"|, or write tables for it \(\S+\))?/g, "choose a Model of its language"],
  [/send the trees in smaller batches/g, "use fewer trees here; a whole corpus is for the command line"],
  [/the (?:body|request) is past/g, "the text is past"],
  [/words times n_best are past the limit of ([\d,]+)/g, "the text is past the limit of $1 words"],
  [/ Fix: see \/docs\./g, ""],
];
// The keywords of a change or of a clause.
const FIELDS = {
  lemma: "Lemma", det: "Determiner", count: "Count", modal: "Modal", hint: "Hint", plural: "Number", gender: "Gender",
  person: "Person", tense: "Tense", mood: "Mood", perfect: "Perfect", progressive: "Progressive", passive: "Passive",
  negated: "Negated", question: "Question", keep_order: "Keep order", keep_forms: "Keep forms",
};
// The first choice steps over the user's own words, which a message quotes.
const KEYWORD = new RegExp(`(?<!\\w)'[^']*'|\\b(${Object.keys(FIELDS).join("|")})=(?:True)?(?=(\\S?))`, "g");

export function forThePage(message) {
  const advised = ADVICE.reduce((text, [flags, controls]) => text.replace(flags, controls), message);
  return advised.replace(KEYWORD, (whole, name, next) => (name ? FIELDS[name] + (/[\w"']/.test(next) ? " " : "") : whole));
}
