id: ifeval
name: IFEval
namesakes: [Multi IFEval, M IFEval, MM IFEval, Inverse IFEval, IFEval OOD, IFEval FC]

metrics:
  - {id: accuracy, name: Accuracy, better: higher}

about:
  summary: About 500 prompts with instructions that a program can check, such as a word limit or a required format.
  makers: Zhou et al.
  released: 2023-11-01
  category: Instruction following
  grading: Checked by a program
  answers: Open-ended
  links:
    - {title: Paper, url: "https://arxiv.org/abs/2311.07911"}
---
id: ifbench
name: IFBench
metrics: [{id: accuracy, better: higher}]
about:
  category: Instruction following
  summary: Instructions with unfamiliar constraints that a program can check.
---
id: multichallenge
name: MultiChallenge
metrics: [{id: accuracy, better: higher}]
about:
  category: Instruction following
  summary: Long conversations in which earlier instructions and facts still matter.
---
id: mt-bench
name: MT-Bench
metrics: [{id: score, better: higher, scale: points}]
namesakes: [MM-MT-Bench]
about:
  category: Instruction following
  summary: Two-turn conversations, marked out of ten by a model.
---
id: arena-hard
name: Arena-Hard
family: Arena-Hard
metrics: [{id: win_rate, better: higher}]
about:
  category: Instruction following
  summary: Hard prompts from Chatbot Arena, judged against a baseline's answers.
---
id: arena-hard-v2
name: Arena-Hard v2
family: Arena-Hard
version: "2"
metrics: [{id: win_rate, better: higher}]
about:
  category: Instruction following
  summary: Newer and harder Arena-Hard prompts, with another baseline.
