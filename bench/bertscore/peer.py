"""Scores pairs with Python's bert-score. Reads one JSON job from standard input, and prints one JSON result."""
import json
import resource
import sys
import time

import bert_score

job = json.load(sys.stdin)
answers = [pair["answer"] for pair in job["pairs"]]
references = [pair["reference"] for pair in job["pairs"]]
scorer = bert_score.BERTScorer(
    model_type=job["model"],
    num_layers=job["layer"],
    idf=job["idf"],
    idf_sents=references if job["idf"] else None,
    nthreads=0,
    use_fast_tokenizer=not job["asShipped"],
    device="cpu",
)
scorer.score(["Warm up."], ["Warm up first."])
started, cpu_started = time.perf_counter(), time.process_time()
precision, recall, f1 = scorer.score(answers, references, batch_size=job["batchSize"])
result = {
    "seconds": time.perf_counter() - started,
    "cpuSeconds": time.process_time() - cpu_started,
    "peakMiB": resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024,
    "scores": [dict(precision=p, recall=r, f1=f) for p, r, f in zip(precision.tolist(), recall.tolist(), f1.tolist())],
}
json.dump(result, sys.stdout)
