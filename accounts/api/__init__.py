from accounts.api import account, me, passkeys
from accounts.security import Router

router = Router()
for module in (me, account, passkeys):
    router.add_router("", module.router)
