id: aime
name: AIME
family: AIME
metrics: [{id: accuracy, better: higher}]
about:
  category: Mathematics
  summary: Problems of the American Invitational Mathematics Examination, where the year is not stated.
---
id: aime-2024
name: AIME 2024
names: [AIME 24, AIME'24, AIME’24]
family: AIME
version: "2024"
metrics: [{id: accuracy, better: higher}]
about:
  category: Mathematics
  summary: Problems of the American Invitational Mathematics Examination of 2024.
---
id: aime-2025
name: AIME 2025
names: [AIME 25, AIME'25, AIME’25]
family: AIME
version: "2025"
metrics: [{id: accuracy, better: higher}]
about:
  category: Mathematics
  summary: Problems of the American Invitational Mathematics Examination of 2025.
---
id: aime-2026
name: AIME 2026
names: [AIME 26, AIME'26, AIME’26]
family: AIME
version: "2026"
metrics: [{id: accuracy, better: higher}]
about:
  category: Mathematics
  summary: Problems of the American Invitational Mathematics Examination of 2026.
---
id: hmmt-2025
name: HMMT 2025
names: [HMMT 25]
family: HMMT
version: "2025"
metrics: [{id: accuracy, better: higher}]
about:
  category: Mathematics
  summary: Problems of the Harvard-MIT Mathematics Tournament of 2025, where the month is not stated.
---
id: hmmt-feb-2025
name: HMMT February 2025
names: [HMMT Feb 2025, HMMT Feb 25, HMMT 25 Feb, HMMT 2025 Feb]
family: HMMT
version: February 2025
metrics: [{id: accuracy, better: higher}]
about:
  category: Mathematics
  summary: Problems of the Harvard-MIT Mathematics Tournament of February 2025.
---
id: hmmt-nov-2025
name: HMMT November 2025
names: [HMMT Nov 2025, HMMT Nov 25, HMMT 25 Nov, HMMT 2025 Nov]
family: HMMT
version: November 2025
metrics: [{id: accuracy, better: higher}]
about:
  category: Mathematics
  summary: Problems of the Harvard-MIT Mathematics Tournament of November 2025.
---
id: hmmt-feb-2026
name: HMMT February 2026
names: [HMMT Feb 2026, HMMT Feb 26, HMMT 26 Feb, HMMT 2026 Feb]
family: HMMT
version: February 2026
metrics: [{id: accuracy, better: higher}]
about:
  category: Mathematics
  summary: Problems of the Harvard-MIT Mathematics Tournament of February 2026.
---
id: imo-answerbench
name: IMO-AnswerBench
metrics: [{id: accuracy, better: higher}]
about:
  category: Mathematics
  summary: Olympiad problems with a short answer that can be checked.
---
id: gsm8k
name: GSM8K
metrics: [{id: accuracy, better: higher}]
about:
  category: Mathematics
  summary: School word problems that take several steps.
---
id: math
name: MATH
family: MATH
metrics: [{id: accuracy, better: higher}]
about:
  category: Mathematics
  summary: Problems from school mathematics competitions.
---
id: math-500
name: MATH-500
family: MATH
version: "500"
metrics: [{id: accuracy, better: higher}]
about:
  category: Mathematics
  summary: 500 problems of MATH.
---
id: cmath
name: CMATH
metrics: [{id: accuracy, better: higher}]
about:
  category: Mathematics
  summary: Word problems from Chinese elementary schools.
