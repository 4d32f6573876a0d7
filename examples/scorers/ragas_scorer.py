"""Ragas as an outside scorer: one JSON line in, one JSON line out.

    pip install ragas sacrebleu "langchain-community<0.4.2"
    answerkey bench labels.json --scorers "ragas=exec:python ragas_scorer.py"

With no argument it gives Ragas's chrF, which needs no LLM. With a model's name it gives Ragas's factual
correctness, judged by that model at OPENAI_BASE_URL.
"""

import json
import os
import sys

os.environ["RAGAS_DO_NOT_TRACK"] = "true"

from openai import AsyncOpenAI
from ragas.llms import llm_factory
from ragas.metrics.collections import CHRFScore, FactualCorrectness

metric = FactualCorrectness(llm=llm_factory(sys.argv[1], client=AsyncOpenAI())) if sys.argv[1:] else CHRFScore()

for line in sys.stdin:
    request = json.loads(line)
    try:
        result = metric.score(response=request["answer"], reference=request["reference"])
        reply = json.dumps({"id": request["id"], "score": float(result.value)}, allow_nan=False)
    except Exception as error:
        reply = json.dumps({"id": request["id"], "error": repr(error)[:500]})
    print(reply, flush=True)
