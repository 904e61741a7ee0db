id: humaneval
name: HumanEval
family: HumanEval
metrics: [{id: pass_rate, better: higher}]
about:
  category: Coding
  summary: 164 Python functions to be written from their docstrings.
---
id: humaneval-plus
name: HumanEval+
names: [HumanEval Plus]
family: HumanEval
version: Plus
metrics: [{id: pass_rate, better: higher}]
about:
  category: Coding
  summary: HumanEval with many more tests.
---
id: mbpp
name: MBPP
family: MBPP
metrics: [{id: pass_rate, better: higher}]
about:
  category: Coding
  summary: Short Python programming problems for beginners.
---
id: mbpp-plus
name: MBPP+
names: [MBPP Plus]
family: MBPP
version: Plus
metrics: [{id: pass_rate, better: higher}]
about:
  category: Coding
  summary: MBPP with many more tests.
---
id: cruxeval
name: CRUXEval
metrics: [{id: pass_rate, better: higher}]
family: CRUXEval
about:
  category: Coding
  summary: Predicting the input or the output of a short Python function.
---
id: livecodebench
name: LiveCodeBench
family: LiveCodeBench
metrics: [{id: pass_rate, better: higher}]
namesakes: [LiveCodeBench Pro]
about:
  category: Coding
  summary: Recent contest problems. Scores printed without a version may cover different months.
---
id: livecodebench-v5
name: LiveCodeBench v5
names: [LCB v5]
family: LiveCodeBench
version: "5"
metrics: [{id: pass_rate, better: higher}]
about:
  category: Coding
  summary: Release 5 of LiveCodeBench's contest problems.
---
id: livecodebench-v6
name: LiveCodeBench v6
names: [LCB v6]
family: LiveCodeBench
version: "6"
metrics: [{id: pass_rate, better: higher}]
about:
  category: Coding
  summary: Release 6 of LiveCodeBench's contest problems.
---
id: codeforces
name: Codeforces
metrics: [{id: rating, better: higher, scale: points, cues: [Elo, rating]}]
namesakes: [Codeforces percentile]
about:
  category: Coding
  summary: The rating that a model would earn in Codeforces contests.
---
id: aider-polyglot
name: Aider Polyglot
metrics: [{id: pass_rate, better: higher}]
ranking: {standard: [tools]}
about:
  category: Coding
  summary: 225 exercises in six programming languages, solved by editing files.
---
id: swe-bench
name: SWE-bench
family: SWE-bench
metrics: [{id: resolved, name: Tasks resolved, better: higher}]
namesakes: [SWE-bench Lite, SWE-bench Multimodal, SWE-bench Live, Multi-SWE-bench]
ranking: {standard: [tools]}
about:
  category: Coding
  summary: Issues of Python projects, to be resolved by a patch. Scores printed under the bare name may be on any of its sets.
---
id: swe-bench-verified
name: SWE-bench Verified
names: [SWE Verified]
family: SWE-bench
version: Verified
metrics: [{id: resolved, name: Tasks resolved, better: higher}]
ranking: {standard: [tools]}
about:
  category: Coding
  summary: 500 SWE-bench issues that people confirmed to be solvable.
---
id: swe-bench-pro
name: SWE-bench Pro
names: [SWE Pro]
family: SWE-bench
version: Pro
metrics: [{id: resolved, name: Tasks resolved, better: higher}]
ranking: {standard: [tools]}
about:
  category: Coding
  summary: Longer software tasks, which often span several files.
---
id: swe-bench-multilingual
name: SWE-bench Multilingual
names: [SWE Multilingual]
family: SWE-bench
version: Multilingual
metrics: [{id: resolved, name: Tasks resolved, better: higher}]
ranking: {standard: [tools]}
about:
  category: Coding
  summary: 300 issues of projects in nine programming languages.
---
id: terminal-bench
name: Terminal-Bench
family: Terminal-Bench
metrics: [{id: success_rate, better: higher}]
namesakes: [Terminal-Bench Hard]
ranking: {standard: [tools]}
about:
  category: Coding
  summary: Tasks done in a terminal. Scores printed without a version are mostly on the first.
---
id: terminal-bench-2.0
name: Terminal-Bench 2.0
names: [Terminal-Bench 2, Terminal-Bench Core 2.0]
family: Terminal-Bench
version: "2.0"
metrics: [{id: success_rate, better: higher}]
ranking: {standard: [tools]}
about:
  category: Coding
  summary: 89 tasks done in a terminal, each checked by tests.
---
id: terminal-bench-2.1
name: Terminal-Bench 2.1
family: Terminal-Bench
version: "2.1"
metrics: [{id: success_rate, better: higher}]
ranking: {standard: [tools]}
about:
  category: Coding
  summary: A revision of the tasks of Terminal-Bench 2.0.
---
id: deepswe-1.1
name: DeepSWE v1.1
family: DeepSWE
version: "1.1"
metrics: [{id: pass_rate, better: higher}]
ranking: {standard: [tools]}
about:
  category: Coding
  summary: 113 long software tasks, written for the benchmark.
---
id: paperbench
name: PaperBench
metrics: [{id: score, better: higher}]
ranking: {standard: [tools]}
about:
  category: Coding
  summary: Replicating machine-learning papers, graded by rubrics.
---
id: programbench
name: ProgramBench
metrics: [{id: score, better: higher}]
ranking: {standard: [tools]}
about:
  category: Coding
---
id: cruxeval-i
name: CRUXEval-I
family: CRUXEval
version: I
metrics: [{id: pass_rate, better: higher}]
about:
  category: Coding
  summary: Predicting the input of a short Python function from its output.
---
id: cruxeval-o
name: CRUXEval-O
family: CRUXEval
version: O
metrics: [{id: pass_rate, better: higher}]
about:
  category: Coding
  summary: Predicting the output of a short Python function.
