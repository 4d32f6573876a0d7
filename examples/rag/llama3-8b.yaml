# TechSupportEval's QA system 2: retrieval with LLaMA 3 8B.
# The model's name and address are Ollama's; --model and --api-base change them.
# Add the questions and the documents: answerkey run DATASET --config THIS_FILE --documents PATH
target:
  kind: rag
  model: llama3:8b
  base: http://127.0.0.1:11434/v1
  chunkSize: 500
  chunkOverlap: 100
  topK: 5
