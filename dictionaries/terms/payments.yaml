# Payments, billing and finance.
accounting: {noun: 记账}
amount: {noun: 金额, synonyms: [数量, 数额]}
auction: {noun: 拍卖}
balance: {noun: 余额, verb: 均衡, synonyms: [结余]}
bank: {noun: 银行}
bid: {noun: 出价}
bill: {noun: 账单, synonyms: [对账单]}
billing: {noun: 计费}
budget: {noun: 预算}
card: {noun: 卡片, synonyms: [卡, 银行卡]}
cash: {noun: 现金}
cent: {noun: 分}
charge: {verb: 扣款, noun: 费用, synonyms: [收费]}
checkout: {noun: 结账, verb: 检出, synonyms: [结算]}
coin: {noun: 币}
commission: {noun: 佣金}
cost: {noun: 成本, synonyms: [费用, 开销]}
credit: {noun: 信用, synonyms: [额度, 积分]}
currency: {noun: 货币, synonyms: [币种]}
debit: {noun: 借记}
debt: {noun: 债务}
deduct: {verb: 扣除, synonyms: [扣减]}
deposit: {noun: 存款, verb: 存入, synonyms: [押金]}
dispute: {noun: 争议}
due: {adj: 到期}
expense: {noun: 支出}
fee: {noun: 费用, synonyms: [手续费]}
finance: {noun: 财务, synonyms: [金融]}
fraud: {noun: 欺诈}
fund: {noun: 资金, synonyms: [基金]}
income: {noun: 收入}
installment: {noun: 分期}
insurance: {noun: 保险}
invoice: {noun: 发票, synonyms: [账单, 开票]}
ledger: {noun: 账本}
loan: {noun: 贷款}
money: {noun: 金额, synonyms: [钱, 资金]}
pay: {verb: 支付, synonyms: [付款, 缴费, 付钱]}
payee: {noun: 收款方}
payer: {noun: 付款方}
payment: {noun: 支付, synonyms: [付款, 缴费]}
payout: {noun: 打款}
portfolio: {noun: 投资组合}
premium: {adj: 高级}
price: {noun: 价格, synonyms: [单价, 售价]}
profit: {noun: 利润}
receipt: {noun: 收据, synonyms: [回执, 小票]}
recharge: {verb: 充值}
reconciliation: {noun: 对账}
refund: {noun: 退款, verb: 退款, synonyms: [退费, 退钱]}
renewal: {noun: 续费}
revenue: {noun: 收入, synonyms: [营收]}
risk: {noun: 风险, synonyms: [风控]}
settle: {verb: 结算}
settlement: {noun: 结算, synonyms: [清算]}
spend: {verb: 花费}
subtotal: {noun: 小计}
tax: {noun: 税, synonyms: [税费]}
trade: {noun: 交易}
wallet: {noun: 钱包}
withdrawal: {noun: 提现}
withhold: {verb: 代扣}
