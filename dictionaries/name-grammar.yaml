# How the words of an English name are ordered in Chinese.

# A function whose name starts with one of these. The rest is read as a {thing}, an {action} or a {state}.
openers:
  is: 判断{state}
  are: 判断{state}
  was: 判断{state}
  has: 判断是否有{thing}
  have: 判断是否有{thing}
  can: 判断能否{action}
  should: 判断是否应该{action}
  needs: 判断是否需要{action}
  supports: 判断是否支持{thing}
  contains: 判断是否包含{thing}
  "on": 处理{action}事件
  to: 转换为{thing}
  as: 转换为{thing}
  into: 转换为{thing}
  from: 从{thing}创建
  new: 创建{thing}
  with: 使用{thing}
  without: 不使用{thing}
  before: 在{action}之前执行
  after: 在{action}之后执行
  try: 尝试{action}
  must: 必须{action}
  do: 执行{thing}
  maybe: 按需{action}

# A preposition after a verb and its object: `getUser By Id`.
after_verb:
  by: 根据{other}{verb}{object}
  from: 从{other}{verb}{object}
  for: 为{other}{verb}{object}
  with: 使用{other}{verb}{object}
  using: 使用{other}{verb}{object}
  via: 通过{other}{verb}{object}
  through: 通过{other}{verb}{object}
  without: 不使用{other}{verb}{object}
  in: 在{other}中{verb}{object}
  inside: 在{other}中{verb}{object}
  within: 在{other}内{verb}{object}
  at: 在{other}处{verb}{object}
  "on": 在{other}上{verb}{object}
  to: 将{object}{verb}到{other}
  into: 将{object}{verb}到{other}
  as: 将{object}{verb}为{other}
  of: "{verb}{other}的{object}"
  before: 在{other}之前{verb}{object}
  after: 在{other}之后{verb}{object}
  during: 在{other}期间{verb}{object}
  between: 在{other}之间{verb}{object}
  until: "{verb}{object}直到{other}"
  if: "{other}时{verb}{object}"
  when: "{other}时{verb}{object}"
  while: "{other}期间{verb}{object}"

# Verbs that change the pattern of a preposition.
after_these_verbs:
  - verbs: [convert, cast, parse, serialize, encode, decode, format, transform, translate, compile, render, set, reset]
    to: 将{object}{verb}为{other}
    into: 将{object}{verb}为{other}
  - verbs: [get, find, fetch, load, list, query, read, compute, calculate]
    for: "{verb}{other}的{object}"
  - verbs: [wait, check, search, look, ask, listen, poll]
    for: "{verb}{object}{other}"
  - verbs: [sort, group, order, filter, split]
    by: 按{other}{verb}{object}
  - verbs: [compare, merge, combine, concatenate, join, associate, zip]
    with: 将{object}与{other}{verb}
    to: 将{object}与{other}{verb}

# A preposition between two things: `users By Name`.
between_things:
  of: "{other}的{object}"
  for: "{other}的{object}"
  by: 按{other}的{object}
  from: 来自{other}的{object}
  in: "{other}中的{object}"
  "on": "{other}上的{object}"
  at: "{other}处的{object}"
  with: 带{other}的{object}
  without: 不带{other}的{object}
  to: "{object}转{other}"
  as: 作为{other}的{object}
  per: 每{other}的{object}
  and: "{object}和{other}"
  or: "{object}或{other}"

# The same in the name of a function: `json To Xml`.
between_things_in_actions:
  to: 将{object}转换为{other}
  as: 将{object}转换为{other}
  by: 根据{other}得到{object}
