import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { Tokenizer as Library } from "@huggingface/tokenizers";
import { InputError, messageOf } from "../core/errors.ts";
import { readModelJson } from "./model-folder.ts";

export interface Tokenizer {
  /** The whole text, however long, without the start and end tokens. */
  encode(text: string): number[];
  /** A token as the vocabulary spells it. */
  spell(id: number): string;
  readonly start: number;
  readonly end: number;
}

export async function openTokenizer(folder: string): Promise<Tokenizer> {
  const has = (file: string): boolean => existsSync(join(folder, file));
  const config = has("tokenizer_config.json") ? await readModelJson(folder, "tokenizer_config.json") : {};
  const definition =
    has("vocab.txt") && !has("tokenizer.json")
      ? wordPieces(await readFile(join(folder, "vocab.txt"), "utf8"), config)
      : await readModelJson(folder, "tokenizer.json");
  const library = construct(definition, config, folder);
  const [start = 0, end = 0] = library.encode("").ids;
  return {
    encode: (text) => pieces(text).flatMap((piece) => library.encode(piece, { add_special_tokens: false }).ids),
    spell: (id) => library.id_to_token(id) ?? "",
    start,
    end,
  };
}

function construct(definition: object, config: object, folder: string): Library {
  try {
    return new Library(definition, config);
  } catch (error) {
    throw new InputError(`Cannot read the tokenizer in ${folder}: ${messageOf(error)}. Fetch the model again.`);
  }
}

/** The library overflows the stack on a long text. A cut between a word and a space changes no token. */
function pieces(text: string): string[] {
  return text.match(/.{1,4000}(?:$|(?<=\S)(?= ))|.{4000}/gsu) ?? [];
}

/** Older BERT models ship a bare vocabulary. This is the `tokenizer.json` that Transformers makes of it. */
function wordPieces(vocabulary: string, config: { do_lower_case?: boolean; strip_accents?: boolean }): object {
  const vocab = Object.fromEntries(vocabulary.split(/\r?\n/).map((token, id) => [token, id]));
  const { do_lower_case: lowercase = true, strip_accents = null } = config;
  const specials = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]"];
  return {
    added_tokens: specials.map((content) => ({ id: vocab[content], content, special: true })),
    normalizer: { type: "BertNormalizer", clean_text: true, handle_chinese_chars: true, strip_accents, lowercase },
    pre_tokenizer: { type: "BertPreTokenizer" },
    model: { type: "WordPiece", vocab, unk_token: "[UNK]", continuing_subword_prefix: "##" },
    post_processor: { type: "BertProcessing", cls: ["[CLS]", vocab["[CLS]"]], sep: ["[SEP]", vocab["[SEP]"]] },
    decoder: null,
  };
}
