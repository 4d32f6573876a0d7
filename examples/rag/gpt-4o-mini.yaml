# TechSupportEval's QA system 1: retrieval with GPT-4o mini.
# It sends questions and passages to OpenAI, with the key in OPENAI_API_KEY.
# Add the questions and the documents: answerkey run DATASET --config THIS_FILE --documents PATH
target:
  kind: rag
  model: gpt-4o-mini
  base: https://api.openai.com/v1
  chunkSize: 1000
  chunkOverlap: 200
  topK: 5
