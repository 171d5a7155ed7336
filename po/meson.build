# `ninja -C build limpet-pot` writes the template from the files in POTFILES; list-sources.sh
# keeps that list.
i18n.gettext('limpet', preset: 'glib', args: ['--add-location=file', '--add-comments=Translators'])
# The library has the same translations under a domain of its own, so that it needs no program.
i18n.gettext(api_name)
