table: { en: "a function from {name}", zh: "{name} 中登记的函数" }
stored: { en: "the function in {name}", zh: "{name} 保存的函数" }
new: { en: "new {name}", zh: "新建 {name}" }
guess_mark: { en: " (guess)", zh: （推测） }

notes: { en: " ({notes})", zh: "（{notes}）" }
between_notes: { en: "; ", zh: ； }
maybe: { en: in a branch, zh: 视条件执行 }
repeatedly: { en: in a loop, zh: 循环执行 }
later: { en: in a callback, zh: 在回调中 }
finally: { en: on the way out, zh: 退出前执行 }
creates: { en: creates one, zh: 创建对象 }
guess: { en: a guess from the members used on the field, zh: 根据字段上用到的成员推测 }
through: { en: "called as {name}", zh: "通过 {name} 调用" }
candidates: { en: "implemented by {names}", zh: "由 {names} 实现" }

legend:
  en: Calls are numbered in source order; `?` marks one in a branch, and thick arrows the main path. Helpers and error handlers are left out.
  zh: 调用按源码顺序编号，`?` 表示视条件执行，粗箭头是主路径。辅助函数和错误处理已略去。
left_out: { en: " So {n|is|are} {n} lesser {n|call|calls}.", zh: "另有 {n} 个次要调用未列出。" }
not_in_sequence:
  en: "Steps are numbered as above; {n} lesser {n|one is|ones are} not drawn."
  zh: "编号与上文一致，另有 {n} 个次要步骤未画出。"
