# The answers of `obs ask`. `{subject}` is a name with its place.
undefined: { en: "Nothing named `{name}` is defined in this project. ", zh: "项目中没有名为 `{name}` 的定义。" }
many_definitions:
  en: "There are {n} definitions in all; ask about one as `Class.method` or `path:Name`."
  zh: "同名定义共 {n} 个，可用 `Class.method` 或 `path:Name` 指定其中之一。"
described: { en: "{subject}: {description}", zh: "{subject}：{description}" }
main_calls: { en: "Main calls of `{name}`, in source order: {steps}.", zh: "`{name}` 的主要调用（按源码顺序）：{steps}。" }

# Callers and callees
no_callers:
  en: "No resolved call leads to {subject}. A framework, reflection or code elsewhere may still call it."
  zh: "没有找到对 {subject} 的确切调用。框架、反射或项目之外的代码仍可能调用它。"
called_by: { en: "{subject} is called by {names}.", zh: "{subject} 有 {n} 个调用方：{names}。" }
called_by_or_used: { en: "{subject} is called or used by {names}.", zh: "{subject} 有 {n} 个调用或使用方：{names}。" }
no_callees:
  en: "No call from {subject} into this project was resolved."
  zh: "没有找到 {subject} 对项目内代码的确切调用。"
calls: { en: "{subject} calls {names}.", zh: "{subject} 调用了 {names}。" }
unresolved:
  en: "{n} more {n|call|calls} of that name could not be resolved."
  zh: "另有 {n} 处同名调用无法确定目标。"

# Passages
no_evidence: { en: The index holds no evidence for this question., zh: 索引中没有找到能回答这个问题的依据。 }
nearest: { en: "Only part of the question is matched. The nearest:", zh: 只匹配到问题的一部分，最接近的是： }
best: { en: "The best matches:", zh: 最相关的是： }
