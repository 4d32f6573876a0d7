# Flags win over the environment and .env, and those win over this file.
dataset: questions.csv

# With no target, the answers recorded in the dataset are graded. To ask your assistant, name it:
# target:
#   kind: openai
#   model: my-model
#   base: http://127.0.0.1:8080/v1

# local: small models on this machine, fetched once. rules: no model at all. openai:MODEL: an LLM as the reader.
judge: local

# Measurements beside the verdict: built-in names, or paths of your own modules.
scorers: [f1, rouge]

# Exit with status 1 below this pass rate.
# minPassRate: 0.8
