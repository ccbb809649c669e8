// What a search finds: the starts of words, or whole words in quotes, whatever case and accents.

const UNSPACED = new RegExp(data.unspaced); // Scripts in which a word may start anywhere.
const LOOKALIKES = { ø: "o", ł: "l", đ: "d", æ: "ae", œ: "oe", ё: "е", ς: "σ", "’": "'" };
const LOOKALIKE = new RegExp(`[${Object.keys(LOOKALIKES).join("")}]`, "g");

const caseless = (text) => text.toLowerCase().toUpperCase().toLowerCase(); // ẞ and ß become ss.

/** Marks are dropped only where they are accents: バック is not バッグ, nor й an и. */
function fold(text) {
  if (/^[ -~]*$/.test(text)) return text.toLowerCase();
  return caseless(text.normalize("NFKD"))
    .replace(/(?<=[\p{sc=Latin}\p{sc=Greek}\p{sc=Hebrew}])\p{M}+|[\u064b-\u0652]/gu, "")
    .normalize("NFC")
    .replace(LOOKALIKE, (letter) => LOOKALIKES[letter]);
}

/** A pattern for each word and each quoted phrase. A quote that is still open ends anywhere. */
function searchTerms(query) {
  const found = fold(query).matchAll(/["“”„«]([^"“”»]*)(["“”»])?|\S+/g);
  return [...found].flatMap(([word, phrase, closing]) => {
    const text = (phrase ?? word).trim();
    if (!text) return [];
    const letters = [...text];
    const body = text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&").replace(/\s+/g, "[\\s-]+");
    const end = closing ? `(?!${sameWord(letters.at(-1))})` : "";
    return new RegExp(`(?<!${sameWord(letters[0])})${body}${end}`, "gu");
  });
}

/** A pattern for the characters that make one word with this one. */
function sameWord(character) {
  if (/\p{N}/u.test(character)) return "\\p{N}";
  if (!/[\p{L}\p{M}]/u.test(character) || UNSPACED.test(character)) return "[]";
  return `(?!${UNSPACED.source})[\\p{L}\\p{M}]`;
}

const hasTerms = (folded, terms) => terms.every((term) => folded.search(term) >= 0);

/** The text in pieces, of which every second one is a match. */
function splitAtMatches(text, terms) {
  if (!terms.length || !terms.some((term) => fold(text).search(term) >= 0)) return [text];
  // Folding changes lengths, so each letter is folded with its marks and keeps its place.
  const letters = text.match(/[^][\p{M}\uff9e\uff9f\u1160-\u11ff]*/gu);
  const folded = letters.map(fold);
  const owners = folded.flatMap((own, place) => Array(own.length).fill(place));
  const isMarked = letters.map(() => false);
  for (const term of terms)
    for (const { index, 0: match } of folded.join("").matchAll(term))
      isMarked.fill(true, owners[index], owners[index + match.length - 1] + 1);
  const pieces = [""];
  letters.forEach((letter, place) => {
    if (isMarked[place] !== (pieces.length % 2 === 0)) pieces.push("");
    pieces[pieces.length - 1] += letter;
  });
  return pieces;
}
