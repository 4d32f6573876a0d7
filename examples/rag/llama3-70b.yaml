# TechSupportEval's QA system 3: retrieval with LLaMA 3 70B.
# The model's name and address are Ollama's; --model and --api-base change them.
# Add the questions and the documents: answerkey run DATASET --config THIS_FILE --documents PATH
target:
  kind: rag
  model: llama3:70b
  base: http://127.0.0.1:11434/v1
  chunkSize: 1000
  chunkOverlap: 200
  topK: 5
