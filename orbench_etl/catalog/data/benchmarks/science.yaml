id: gpqa-diamond
name: GPQA Diamond
family: GPQA
version: Diamond
# A bare "GPQA" may be the main or the extended set, so it is not among the names.
names: [GPQA-D, GPQA ♦, GPQA ◆, GPQA ◇, GPQA ⋄, GPQA ♢, GPQA 💎, Diamond subset of GPQA]

metrics:
  - {id: accuracy, name: Accuracy, better: higher}

about:
  summary: 198 graduate-level questions in biology, physics and chemistry that experts get right and others do not.
  makers: Rein et al.
  released: 2023-11-01
  category: Science
  level: Graduate
  answers: Multiple choice
  links:
    - {title: Paper, url: "https://arxiv.org/abs/2311.12022"}
---
id: gpqa
name: GPQA
family: GPQA
metrics: [{id: accuracy, better: higher}]
about:
  category: Science
  summary: Graduate-level science questions. Scores printed under the bare name may be on the main, extended or Diamond set.
---
id: supergpqa
name: SuperGPQA
metrics: [{id: accuracy, better: higher}]
about:
  category: Science
  summary: Graduate-level questions in 285 disciplines.
---
id: humanitys-last-exam
name: Humanity's Last Exam
names: [HLE, Humanity’s Last Exam]
metrics: [{id: accuracy, better: higher}]
namesakes: [HLE Verified, HLE VL]
about:
  category: Science
  summary: Very hard questions, written by experts in many fields. Some include a picture.
  makers: Center for AI Safety and Scale AI
---
id: critpt
name: CritPt
metrics: [{id: accuracy, better: higher}]
about:
  category: Science
  summary: Research-level physics problems.
---
id: scicode
name: SciCode
metrics: [{id: pass_rate, better: higher}]
about:
  category: Science
  summary: Programming problems from scientific research.
---
id: healthbench
name: HealthBench
family: HealthBench
metrics: [{id: score, better: higher}]
namesakes: [HealthBench Hard, HealthBench Consensus, HealthBench Professional]
about:
  category: Science
  summary: Conversations about health, graded by rubrics that physicians wrote.
