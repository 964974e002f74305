export interface Choice {
  code: string;
  pots: number;
}

/** Talks to the order service. */
export class ShopApi {
  constructor(private readonly base: string) {}

  /** Resolves to the number of the new order. */
  async placeOrder(table: number, lines: Choice[]): Promise<number> {
    const reply = await this.post("/api/orders/", { table, lines });
    return (await reply.json()).number;
  }

  async pay(order: number, token: string): Promise<void> {
    await this.post(`/api/payments/${order}`, { method: "wechat", token });
  }

  private async post(path: string, body: unknown): Promise<Response> {
    const reply = await fetch(this.base + path, { method: "POST", body: JSON.stringify(body) });
    if (!reply.ok) {
      throw new Error(await reply.text());
    }
    return reply;
  }
}
