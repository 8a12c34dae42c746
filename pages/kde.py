from regviz.scenes.kde import PAGE
from regviz.ui.method_page import show_page

show_page(PAGE)
