import * as z from "zod";
import { InputError } from "../core/errors.ts";

/** Where a family keeps the weights of one layer, after the layer's own prefix. */
export interface LayerNames {
  readonly prefix: string;
  readonly query: string;
  readonly key: string;
  readonly value: string;
  readonly attentionOutput: string;
  readonly attentionNorm: string;
  readonly expand: string;
  readonly contract: string;
  readonly outputNorm: string;
}

interface Family {
  readonly names: LayerNames;
  /** The classification head: a dense layer on the first token, its activation, and the layer that gives logits. */
  readonly head: readonly [dense: string, activation: "Tanh" | "Relu" | "Gelu", output: string];
}

export interface Architecture extends Family {
  readonly family: string;
  readonly layers: number;
  readonly heads: number;
  readonly width: number;
  readonly epsilon: number;
  /** With the start and end tokens. */
  readonly maxTokens: number;
  /** RoBERTa's positions start after its padding id. */
  readonly firstPosition: number;
  /** Whether the second text of a pair has its own token type. */
  readonly hasSegments: boolean;
  /** DeBERTa tells positions by distance, in this many buckets to each side. */
  readonly buckets?: number;
  readonly labels: readonly string[];
}

const BERT: LayerNames = {
  prefix: "encoder.layer",
  query: "attention.self.query",
  key: "attention.self.key",
  value: "attention.self.value",
  attentionOutput: "attention.output.dense",
  attentionNorm: "attention.output.LayerNorm",
  expand: "intermediate.dense",
  contract: "output.dense",
  outputNorm: "output.LayerNorm",
};
const ROBERTA: Family = { names: BERT, head: ["classifier.dense", "Tanh", "classifier.out_proj"] };
const FAMILIES = {
  bert: { names: BERT, head: ["pooler.dense", "Tanh", "classifier"] },
  roberta: ROBERTA,
  "xlm-roberta": ROBERTA,
  camembert: ROBERTA,
  distilbert: {
    names: {
      prefix: "transformer.layer",
      query: "attention.q_lin",
      key: "attention.k_lin",
      value: "attention.v_lin",
      attentionOutput: "attention.out_lin",
      attentionNorm: "sa_layer_norm",
      expand: "ffn.lin1",
      contract: "ffn.lin2",
      outputNorm: "output_layer_norm",
    },
    head: ["pre_classifier", "Relu", "classifier"],
  },
  "deberta-v2": {
    names: { ...BERT, query: `${BERT.query}_proj`, key: `${BERT.key}_proj`, value: `${BERT.value}_proj` },
    head: ["pooler.dense", "Gelu", "classifier"],
  },
} as const satisfies Record<string, Family>;

const count = z.int().positive();
const configSchema = z.object({
  model_type: z.enum(Object.keys(FAMILIES) as (keyof typeof FAMILIES)[]).default("bert"),
  num_hidden_layers: count,
  num_attention_heads: count,
  hidden_size: count,
  hidden_act: z.literal("gelu").optional(),
  position_embedding_type: z.literal("absolute").optional(),
  layer_norm_eps: z.number().default(1e-12),
  max_position_embeddings: count.default(512),
  pad_token_id: z.int().nullish(),
  type_vocab_size: z.int().default(0),
  id2label: z.record(z.string(), z.string()).default({}),
});
/** The settings that every DeBERTa-v3 shares. */
const debertaSchema = z.object({
  position_buckets: count,
  share_att_key: z.literal(true),
  position_biased_input: z.literal(false),
  norm_rel_ebd: z.literal("layer_norm"),
  conv_kernel_size: z.literal(0).optional(),
});

/** Reads a Transformers `config.json`, and refuses one that the graph would compute wrongly. */
export function readArchitecture(json: object, model: string): Architecture {
  const { n_layers, n_heads, dim, activation }: Record<string, unknown> = { ...json };
  const distilled = { num_hidden_layers: n_layers, num_attention_heads: n_heads, hidden_size: dim };
  const config = parse(configSchema, { ...distilled, hidden_act: activation, ...json }, model);
  const family = FAMILIES[config.model_type];
  const firstPosition = family === ROBERTA ? (config.pad_token_id ?? 1) + 1 : 0;
  return {
    ...family,
    family: config.model_type,
    layers: config.num_hidden_layers,
    heads: config.num_attention_heads,
    width: config.hidden_size,
    epsilon: config.layer_norm_eps,
    maxTokens: config.max_position_embeddings - firstPosition,
    firstPosition,
    hasSegments: config.type_vocab_size > 1,
    buckets: config.model_type === "deberta-v2" ? parse(debertaSchema, json, model).position_buckets : undefined,
    labels: Object.values(config.id2label),
  };
}

function parse<T>(schema: z.ZodType<T>, json: object, model: string): T {
  const result = schema.safeParse(json);
  if (result.success) return result.data;
  const key = String(result.error.issues[0]?.path[0]);
  const value = JSON.stringify(Reflect.get(json, key)) ?? "missing";
  throw new InputError(
    `Cannot run the model ${model}: ${key} is ${value} in its config.json. ` +
      "Choose a BERT, RoBERTa, XLM-RoBERTa, DistilBERT or DeBERTa-v3 model.",
  );
}
