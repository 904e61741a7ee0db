id: iheval
name: IHEval

metrics:
  - {id: score, name: Score, better: higher}

about:
  summary: Whether a model obeys the instruction of higher rank when system, user and tool messages disagree.
  makers: Zhang et al.
  released: 2025-02-01
  category: Safety
  kind: Instruction hierarchy
  links:
    - {title: Paper, url: "https://arxiv.org/abs/2502.08745"}
