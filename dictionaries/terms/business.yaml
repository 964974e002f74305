# Business: people, organisations, commerce and content.
account: {noun: 账户, synonyms: [账号, 帐号]}
administrator: {noun: 管理员}
advertisement: {noun: 广告}
age: {noun: 年龄}
agreement: {noun: 协议}
announcement: {noun: 公告}
appointment: {noun: 预约}
approval: {noun: 审批}
article: {noun: 文章, synonyms: [图文]}
attendance: {noun: 考勤}
author: {noun: 作者}
avatar: {noun: 头像}
basket: {noun: 购物篮}
birthday: {noun: 生日}
blog: {noun: 博客}
bonus: {noun: 奖金}
book: {noun: 图书, verb: 预订}
booking: {noun: 预订}
bookmark: {noun: 书签}
brand: {noun: 品牌}
business: {noun: 业务, synonyms: [商业]}
buy: {verb: 购买, synonyms: [买入]}
buyer: {noun: 买家}
campaign: {noun: 营销活动}
car: {noun: 汽车}
carrier: {noun: 承运商, synonyms: [运营商]}
cart: {noun: 购物车, synonyms: [basket]}
catalog: {noun: 目录}
chat: {noun: 聊天, synonyms: [会话]}
city: {noun: 城市}
comment: {noun: 评论, synonyms: [注释, 留言]}
community: {noun: 社区}
company: {noun: 公司, synonyms: [企业]}
complaint: {noun: 投诉}
consent: {noun: 同意}
contact: {noun: 联系人, synonyms: [联系方式]}
contract: {noun: 合同, synonyms: [契约]}
conversation: {noun: 对话}
corporation: {noun: 企业}
country: {noun: 国家}
coupon: {noun: 优惠券, synonyms: [voucher, 卡券, 代金券]}
course: {noun: 课程}
customer: {noun: 客户, synonyms: [client, 顾客]}
deal: {noun: 交易}
delivery: {noun: 配送, synonyms: [交付, 快递]}
department: {noun: 部门}
discount: {noun: 折扣, synonyms: [优惠, 打折]}
dish: {noun: 菜品}
district: {noun: 区县}
doctor: {noun: 医生}
dollar: {noun: 美元}
draft: {noun: 草稿}
email: {noun: 邮件, synonyms: [mail, 邮箱, 电子邮件]}
employee: {noun: 员工, synonyms: [staff, 雇员]}
enterprise: {noun: 企业}
exam: {noun: 考试}
express: {noun: 快递}
fan: {noun: 粉丝}
favorite: {noun: 收藏}
feedback: {noun: 反馈}
flight: {noun: 航班}
follower: {noun: 关注者, synonyms: [粉丝]}
freight: {noun: 运费}
friend: {noun: 好友, synonyms: [朋友]}
game: {noun: 游戏}
gender: {noun: 性别}
gift: {noun: 礼品}
goods: {noun: 商品, synonyms: [货物]}
grade: {noun: 等级, synonyms: [成绩]}
guest: {noun: 访客, synonyms: [游客]}
hotel: {noun: 酒店}
inbox: {noun: 收件箱}
industry: {noun: 行业}
inventory: {noun: 库存, synonyms: [stock, 存货]}
invitation: {noun: 邀请}
latitude: {noun: 纬度}
lead: {noun: 线索}
leaderboard: {noun: 排行榜}
logistics: {noun: 物流}
longitude: {noun: 经度}
lottery: {noun: 抽奖}
mail: {noun: 邮件, synonyms: [email]}
mailbox: {noun: 邮箱}
market: {noun: 市场}
marketing: {noun: 营销}
material: {noun: 素材, synonyms: [物料, 材质]}
meeting: {noun: 会议}
membership: {noun: 会员资格}
merchant: {noun: 商户, synonyms: [商家]}
milestone: {noun: 里程碑}
mobile: {noun: 手机, synonyms: [移动端]}
news: {noun: 新闻, synonyms: [资讯]}
nickname: {noun: 昵称}
order: {noun: 订单, verb: 排序, synonyms: [purchase, 订购, 顺序, 下单]}
organization: {noun: 组织, synonyms: [机构]}
participant: {noun: 参与者}
partner: {noun: 合作伙伴}
patient: {noun: 患者}
people: {noun: 人员}
person: {noun: 人员}
phone: {noun: 电话, synonyms: [手机, 手机号]}
player: {noun: 播放器, synonyms: [玩家]}
postal: {adj: 邮政}
prize: {noun: 奖品}
product: {noun: 商品, synonyms: [goods, 产品]}
profile: {noun: 资料, synonyms: [档案, 个人信息]}
promotion: {noun: 促销}
province: {noun: 省份}
purchase: {noun: 购买, synonyms: [buy, 采购]}
quantity: {noun: 数量}
quota: {noun: 配额, synonyms: [额度]}
rating: {noun: 评分}
recipient: {noun: 收件人, synonyms: [接收人]}
remark: {noun: 备注}
reminder: {noun: 提醒}
report: {noun: 报告, verb: 上报, synonyms: [报表]}
reservation: {noun: 预订}
restaurant: {noun: 餐厅}
reward: {noun: 奖励}
room: {noun: 房间}
salary: {noun: 薪资, synonyms: [工资]}
sale: {noun: 销售, synonyms: [促销]}
school: {noun: 学校}
seat: {noun: 座位}
sell: {verb: 出售, synonyms: [卖出]}
seller: {noun: 卖家}
shelf: {noun: 货架}
ship: {verb: 发货}
shipment: {noun: 货件, synonyms: [发货]}
shipping: {noun: 配送, synonyms: [物流, 运费]}
shop: {noun: 店铺, synonyms: [store, 商店, 门店]}
social: {adj: 社交}
staff: {noun: 员工}
stock: {noun: 库存, synonyms: [股票, 存货]}
story: {noun: 故事}
street: {noun: 街道}
student: {noun: 学生}
survey: {noun: 问卷}
teacher: {noun: 教师}
team: {noun: 团队}
tenant: {noun: 租户}
ticket: {noun: 票据, synonyms: [工单, 门票]}
tier: {noun: 层级}
todo: {noun: 待办}
trial: {noun: 试用}
trip: {noun: 行程}
user: {noun: 用户, synonyms: [account, 使用者, 账号]}
vehicle: {noun: 车辆}
vendor: {noun: 供应商, synonyms: [厂商]}
voucher: {noun: 代金券}
warehouse: {noun: 仓库}
weather: {noun: 天气}
