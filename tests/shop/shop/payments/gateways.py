"""The providers that move the money."""

from abc import ABC, abstractmethod

import requests


class Declined(Exception):
    """The provider refused the charge."""


class Gateway(ABC):
    """One way to pay."""

    @abstractmethod
    def charge(self, cents: int, token: str) -> str:
        """Takes the money and returns the provider's id for the charge."""

    @abstractmethod
    def refund(self, charge_id: str, cents: int) -> None:
        """Gives back an earlier charge."""


class CardGateway(Gateway):
    URL = "https://cards.example/v1"

    def charge(self, cents: int, token: str) -> str:
        reply = requests.post(f"{self.URL}/charges", json={"amount": cents, "card": token})
        if not reply.ok:
            raise Declined(reply.text)
        return reply.json()["id"]

    def refund(self, charge_id: str, cents: int) -> None:
        requests.post(f"{self.URL}/charges/{charge_id}/refund", json={"amount": cents})


class WeChatGateway(Gateway):
    """微信支付"""

    URL = "https://wechat.example/pay"

    def charge(self, cents: int, token: str) -> str:
        # 扫顾客的付款码，金额以分为单位
        reply = requests.post(f"{self.URL}/micropay", json={"total_fee": cents, "auth_code": token})
        if reply.json()["result_code"] != "SUCCESS":
            raise Declined(reply.text)
        return reply.json()["transaction_id"]

    def refund(self, charge_id: str, cents: int) -> None:
        """申请退款"""
        requests.post(f"{self.URL}/refund", json={"transaction_id": charge_id, "refund_fee": cents})


def gateway_for(method: str) -> Gateway:
    return WeChatGateway() if method == "wechat" else CardGateway()
