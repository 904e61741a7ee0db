id: gpqa-diamond
name: GPQA Diamond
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
