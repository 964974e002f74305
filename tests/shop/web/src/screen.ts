import { type Choice, ShopApi } from "./api";

/** What the guest at one table sees and taps. */
export class TableScreen {
  private choices: Choice[] = [];

  constructor(
    private readonly api: ShopApi,
    private readonly table: number,
  ) {}

  onChoose(code: string): void {
    this.choices.push({ code, pots: 1 });
  }

  /** Orders all that was chosen and pays for it at once. */
  async checkOut(token: string): Promise<void> {
    const order = await this.api.placeOrder(this.table, this.choices);
    await this.api.pay(order, token);
    this.choices = [];
  }
}
