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
