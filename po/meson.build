# `ninja -C build limpet-pot` writes the template from the files in POTFILES; list-sources.sh
# keeps that list.
i18n.gettext('limpet', preset: 'glib', args: ['--add-location=file', '--add-comments=Translators'])
