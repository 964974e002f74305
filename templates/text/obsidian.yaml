canvas: { en: Architecture canvas, zh: 架构白板 }
canvas_blurb: { en: "Features as cards, layer by layer.", zh: 按层排列的功能模块卡片。 }
canvas_note:
  en: "An arrow leads from a feature to the one that it relies on most. {shown} of {total} features are shown; {architecture} has the rest."
  zh: "箭头指向各模块最依赖的模块。共 {total} 个功能模块，这里画出 {shown} 个，详见{architecture}。"
canvas_note_whole:
  en: "An arrow leads from a feature to the one that it relies on most. {architecture} has more."
  zh: "箭头指向各模块最依赖的模块，详见{architecture}。"
hubs: { en: Hubs, zh: 枢纽函数 }
hubs_blurb: { en: "A table of the most called functions.", zh: 被调用最多的函数一览。 }
large_files: { en: Large files, zh: 大文件 }
large_files_blurb: { en: "A table of files by length.", zh: 按行数排列的文件。 }
untested: { en: Untested code, zh: 测试未触及的代码 }
untested_blurb: { en: "A table of what no test was found to reach.", zh: 未发现任何测试能触及的文件、类和函数。 }
callers: { en: Callers, zh: 调用方数量 }
lines: { en: Lines, zh: 行数 }
