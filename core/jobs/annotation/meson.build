jobs_sources += files('export.c', 'find.c', 'footage.c', 'import.c', 'link.c', 'plan.c', 'thumbnail.c')
jobs_sources += files('anchors.c', 'crops.c', 'fill-queue.c', 'tour.c')
