from django.contrib import admin
from django.urls import path, re_path
from django.utils.functional import lazy

import frontend.urls
from accounts.signin.staff_login import LimitedAdminLoginForm
from accounts.site_name import site_name
from config.api import api, no_such_route
from config.faults import server_error

admin.site.site_header = admin.site.site_title = lazy(site_name, str)()
admin.site.index_title = "Curator's desk"
admin.site.login_form = LimitedAdminLoginForm
admin.site.login_template = "accounts/staff_login.html"

handler500 = server_error
urlpatterns = [
    path("api/v1/", api.urls),
    re_path("^api/", no_such_route),
    path("admin/", admin.site.urls),
    *frontend.urls.urlpatterns,  # Django does not let `include` take addresses with a language
]
