from ninja import Router

from accounts.api import account, me, passkeys

router = Router()
for module in (me, account, passkeys):
    router.add_router("", module.router)
